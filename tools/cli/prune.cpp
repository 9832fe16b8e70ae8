#include "cli/options.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

int prune_command(Arguments& arguments) {
  const auto kept = arguments.integer<std::size_t>("keep");
  if (kept.has_value() != arguments.operands().empty()) throw UsageError("give runs or --keep N, but not both");
  const Workspace workspace = open_workspace(arguments);
  Store store = workspace.open_store();
  const std::vector<Run> runs =
      kept ? old_runs(workspace, store, *kept) : find_runs(workspace, store, arguments.take_all_operands());
  const std::uintmax_t before = store.size_in_bytes();
  store.drop_outputs(runs);
  say(fmt::format(
      "Dropped the answers and logs of {}; their scores and sources stay. The database was {} and is now {}.",
      counted(runs.size(), "run"), size_text(before), size_text(store.size_in_bytes())));
  return kExitDone;
}

const Registration kPrune({
    .name = "prune",
    .topic = Topic::kResults,
    .summary = "free space: drop runs' answers and logs, and keep their scores",
    .usage = "RUN... | --keep N",
    .example = "prune --keep 10",
    .options = {{"keep", "N", "prune all but the last N runs, the best and the bundled ones"}},
    .run = prune_command,
});

}  // namespace
}  // namespace ahc::cli
