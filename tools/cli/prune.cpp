#include "cli/options.hpp"
#include "cli/output.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

int prune_command(Arguments& arguments) {
  const auto kept = arguments.integer<std::size_t>("keep");
  if (kept.has_value() != arguments.operands().empty()) throw UsageError("give runs or --keep N, but not both");
  const Workspace workspace = open_workspace(arguments);
  Store store = workspace.open_store();
  auto [runs, spared] = kept ? pruning_of_old_runs(workspace, store, *kept)
                             : Pruning{find_runs(workspace, store, arguments.take_all_operands())};
  std::erase_if(runs, [&](const Run& run) {
    const bool is_running = store.is_running(run.id);
    if (is_running) say(run.name + " is still running, so it is not pruned.");
    return is_running;
  });
  const std::uintmax_t before = store.size_in_bytes();
  store.drop_outputs(runs, spared);
  say(fmt::format(
      "Deleted the answers and logs of {}. Their scores and sources are kept. The database was {} and is now {}.",
      counted(runs.size(), "run"), size_text(before), size_text(store.size_in_bytes())));
  print_json({{"pruned", names_of_runs(runs)}, {"bytes_before", before}, {"bytes", store.size_in_bytes()}});
  return kExitDone;
}

const Registration kPrune({
    .name = "prune",
    .topic = Topic::kResults,
    .summary = "free disk space: delete the answers and logs of runs, but keep their scores",
    .usage = "RUN... | --keep N",
    .example = "prune --keep 10",
    .options = {{"keep", "N",
                 "prune all except the last N runs, the best run, bundled runs and each case's best answer"}},
    .run = prune_command,
});

}  // namespace
}  // namespace ahc::cli
