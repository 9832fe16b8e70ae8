#include "cli/options.hpp"

namespace ahc::cli {
namespace {

int rm_command(Arguments& arguments) {
  const Workspace workspace = open_workspace(arguments);
  Store store = workspace.open_store();
  if (arguments.operands().empty()) throw UsageError("RUN is missing");
  const std::vector<Run> runs = find_runs(workspace, store, arguments.take_all_operands());
  store.remove_runs(runs);
  for (const Run& run : runs) say("Removed " + run.name);
  return kExitDone;
}

const Registration kRm({
    .name = "rm",
    .topic = Topic::kResults,
    .summary = "delete runs and free their disk space",
    .usage = "RUN...",
    .example = "rm last",
    .run = rm_command,
});

}  // namespace
}  // namespace ahc::cli
