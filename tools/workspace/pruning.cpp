#include "workspace/pruning.hpp"

#include <algorithm>
#include <functional>

#include "workspace/run_finder.hpp"

namespace ahc {

Pruning pruning_of_old_runs(const Workspace& workspace, const Store& store, std::size_t kept) {
  Pruning pruning{store.runs()};
  pruning.runs.resize(pruning.runs.size() - std::min(kept, pruning.runs.size()));
  std::set<std::pair<std::string, std::string>> problems;
  std::set<RunId> bests;
  for (const Run& run : pruning.runs) {
    if (!problems.emplace(run.problem.name, run.problem.tools).second) continue;
    const History history = history_of(workspace, store, run);
    if (history.best() != nullptr) bests.insert(history.best()->run.id);
    for (const auto& [id, best] : history.best_answers(std::bind_front(&Store::has_outputs, &store)))
      pruning.spared.insert({best.run->id, best.score->position});
  }
  std::erase_if(pruning.runs,
                [&](const Run& run) { return run.is_bundled || run.is_imported() || bests.contains(run.id); });
  return pruning;
}

}  // namespace ahc
