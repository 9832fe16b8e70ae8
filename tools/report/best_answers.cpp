#include "report/best_answers.hpp"

#include "batch/case_choice.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

namespace ahc {
namespace {

// By file name. A seed counts only with the input that it gives under the present settings, and a file with the
// input that it held in the latest run.
std::map<std::string, CaseId> solved_cases(Store& store, const ChosenProblem& problem, const History& history,
                                           const BestAnswers& answers) {
  std::set<Seed> seeds;
  std::map<std::string, CaseId> cases;
  for (const auto& [run, sheet] : history.runs()) {
    if (!run.counts_for_best || run.is_imported()) continue;
    for (const Slot& slot : store.plan(run.id)) {
      if (!answers.contains(slot.input.id)) continue;
      if (slot.input.seed) {
        seeds.insert(*slot.input.seed);
      } else {
        cases[slot.input.file] = slot.input.id;
      }
    }
  }
  for (const CaseRef& now :
       cases_of_seeds(store, problem.key, *problem.rules, std::vector(seeds.begin(), seeds.end()))) {
    if (answers.contains(now.id)) cases[seed_file_name(*now.seed)] = now.id;
  }
  return cases;
}

}  // namespace

Table write_best_answers(const Workspace& workspace, const ProblemRequest& request, const fs::path& folder) {
  const ChosenProblem problem = workspace.problem(request);
  Store store = workspace.open_store();
  const History history = history_of(workspace, store, problem);
  say_runs_of_other_tools(store, history);
  const BestAnswers ever = history.best_answers([](RunId, std::int64_t) { return true; });
  const BestAnswers kept = history.best_answers(std::bind_front(&Store::has_outputs, &store));
  const auto is_lost = [&](CaseId id) {
    return !kept.contains(id) || kept.at(id).score->points != ever.at(id).score->points;
  };
  const auto lost = std::ranges::count_if(ever, [&](const auto& best) { return is_lost(best.first); });
  if (lost > 0) warn(fmt::format("the best answers to {} of the cases were pruned, so they are not written", lost));

  OwnFiles own = workspace.own_files();
  Table table{{{"file", TableColumn::Kind::kText}, {"score"}, {"run", TableColumn::Kind::kText}}};
  for (const auto& [name, id] : solved_cases(store, problem, history, ever)) {
    if (is_lost(id) && (!kept.contains(id) || fs::exists(folder / name))) continue;  // it may be the last copy
    const auto [run, score] = kept.at(id);
    own.write(folder / name, store.outputs(*run, score->position).answer);
    table.rows.push_back({name, score->has_score ? std::to_string(score->points) : "-", run->name});
  }
  if (table.rows.empty() && (lost == 0 || kept.empty()))
    throw InputError("no run has an accepted answer to " + problem.key.name + " with these settings");
  return table;
}

}  // namespace ahc
