#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int rm_command(Arguments& arguments) {
  const Workspace workspace = open_workspace(arguments);
  Store store = workspace.open_store();
  if (arguments.operands().empty()) throw UsageError("RUN is missing");
  const std::vector<std::string> words = arguments.take_all_operands();
  const std::vector<Run> runs = find_runs(workspace, store, words);
  const bool counts_back = std::ranges::any_of(words, [&](const std::string& word) {
    return (word.starts_with("last") || word.starts_with("prev")) && std::ranges::count(runs, word, &Run::name) == 0;
  });
  for (const std::string own = id_of_worktree(workspace.worktree()); const Run& run : runs) {
    if (counts_back && run.conditions.checkout.worktree_id != own)
      throw InputError(quote(run.name) + " was made in another worktree. To remove it, give its name");
  }
  store.remove_runs(runs);
  for (const Run& run : runs) say("Removed " + run.name);
  print_json({{"removed", names_of_runs(runs)}});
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
