#include "cli/options.hpp"
#include "support/format.hpp"
#include "workspace/run_sources.hpp"

namespace ahc::cli {
namespace {

int source_command(Arguments& arguments) {
  const std::string word = arguments.take_operand("RUN");
  arguments.expect_no_more_operands();
  const std::string folder = arguments.required("out");
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, word);
  restore_sources(solver_with_sources(store, run), folder);
  say(fmt::format("Restored the sources of {} to {}", run.name, folder));
  return kExitDone;
}

const Registration kSource({
    .name = "source",
    .topic = Topic::kResults,
    .summary = "restore the source files that a run used",
    .usage = "RUN --out DIR",
    .example = "source best --out good",
    .options = {{"out", "DIR", "the folder to write them to; it must be new or empty"}},
    .run = source_command,
});

}  // namespace
}  // namespace ahc::cli
