#include "workspace/pruning.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "workspace/run_names.hpp"

namespace ahc {
namespace {

// Of equal answers the latest, whose run is the likeliest to stay anyway.
void spare_best_answers(const Store& store, const History& history, std::set<RunPosition>& spared) {
  std::unordered_map<CaseId, std::pair<Score, RunPosition>> bests;
  for (const auto& [run, sheet] : std::views::reverse(history.runs())) {
    if (!run.counts_for_best || run.is_imported()) continue;
    for (const CaseScore& entry : sheet.cases) {
      const auto best = bests.find(entry.id);
      const bool is_record = best == bests.end() || is_better(run.objective, entry.points, best->second.first);
      if (!entry.is_failure() && is_record && store.has_outputs(run.id, entry.position))
        bests[entry.id] = {entry.points, {run.id, entry.position}};
    }
  }
  for (const auto& [id, best] : bests) spared.insert(best.second);
}

}  // namespace

Pruning pruning_of_old_runs(const Workspace& workspace, const Store& store, std::size_t kept) {
  Pruning pruning{store.runs()};
  pruning.runs.resize(pruning.runs.size() - std::min(kept, pruning.runs.size()));
  std::set<std::pair<std::string, std::string>> problems;
  std::set<RunId> bests;
  for (const Run& run : pruning.runs) {
    if (!problems.emplace(run.problem.name, run.problem.tools).second) continue;
    const History history = history_of(workspace, store, run);
    if (history.best() != nullptr) bests.insert(history.best()->run.id);
    spare_best_answers(store, history, pruning.spared);
  }
  std::erase_if(pruning.runs,
                [&](const Run& run) { return run.is_bundled || run.is_imported() || bests.contains(run.id); });
  return pruning;
}

}  // namespace ahc
