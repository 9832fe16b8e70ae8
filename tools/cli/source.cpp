#include "cli/options.hpp"
#include "cli/output.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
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
  const FrozenSolver solver = solver_with_sources(store, run);
  restore_sources(solver, folder);
  say(fmt::format("Restored the sources of {} to {}", run.name, folder));
  if (const std::string& doubt = solver.snapshot->recipe().doubt; !doubt.empty())
    warn("the run's program may not be built from these sources: " + doubt);
  if (!run.solver.main.empty())
    say("Its solver is not that of ahc.toml. To run it, add --main " + shell_quote(run.solver.main));
  print_json({{"run", run.name}, {"folder", folder}, {"main", solver.snapshot->recipe().main}});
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
