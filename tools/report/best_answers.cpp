#include "report/best_answers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "batch/planning.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

struct BestAnswer {
  const Run* run;
  CaseResult entry;
};

// By file name. A seed counts only with the input that it gives under the present settings, and a file with the
// input that it held in the latest run.
std::map<std::string, BestAnswer> best_answers(Store& store, const std::vector<Run>& runs,
                                               const ChosenProblem& problem) {
  std::set<Seed> seeds;
  std::map<std::string, CaseId> case_named;
  std::map<CaseId, BestAnswer> best_of;
  for (const Run& run : runs) {
    if (run.problem != problem.key || !run.counts_for_best || run.is_imported()) continue;
    const bool is_pruned = store.is_pruned(run.id);
    for (const CaseResult& entry : store.results(run).cases) {
      const CaseRef& input = entry.input;
      if (entry.result.verdict != Verdict::kAccepted) continue;
      if (is_pruned && !store.has_outputs(run.id, entry.position)) continue;
      if (input.seed) {
        seeds.insert(*input.seed);
      } else {
        case_named[input.file] = input.id;
      }
      BestAnswer& best = best_of.try_emplace(input.id, BestAnswer{&run, entry}).first->second;
      if (is_better(run.objective, entry.result.score.value_or(0), best.entry.result.score.value_or(0)))
        best = {&run, entry};
    }
  }
  for (const CaseRef& now :
       cases_of_seeds(store, problem.key, *problem.rules, std::vector(seeds.begin(), seeds.end()))) {
    if (best_of.contains(now.id)) case_named[seed_file_name(*now.seed)] = now.id;
  }
  std::map<std::string, BestAnswer> answers;
  for (const auto& [name, id] : case_named) answers.emplace(name, best_of.at(id));
  return answers;
}

}  // namespace

Table write_best_answers(const Workspace& workspace, const ProblemRequest& request, const fs::path& folder) {
  const ChosenProblem problem = workspace.problem(request);
  Store store = workspace.open_store();
  const std::vector<Run> runs = store.runs();

  Table table{{{"file", TableColumn::Kind::kText}, {"score"}, {"run", TableColumn::Kind::kText}}};
  for (const auto& [name, best] : best_answers(store, runs, problem)) {
    write_file(folder / name, store.outputs(*best.run, best.entry.position).answer);
    const auto score = best.entry.result.score;
    table.rows.push_back({name, score ? std::to_string(*score) : "-", best.run->name});
  }
  const auto pruned = std::ranges::count_if(
      runs, [&](const Run& run) { return run.problem == problem.key && store.is_pruned(run.id); });
  if (pruned > 0) say(fmt::format("Pruned runs have no answers, so {} of the runs were left out.", pruned));
  if (table.rows.empty())
    throw InputError("no run has an accepted answer to " + problem.key.name + " with these settings");
  return table;
}

}  // namespace ahc
