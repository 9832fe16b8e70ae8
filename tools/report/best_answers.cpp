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

// The best answer to each case among those that are still stored.
class Records {
 public:
  void consider(const Store& store, const Run& run, const CaseResult& entry) {
    if (!beats(stored_, {&run, entry})) return;
    ByCase& records = store.has_outputs(run.id, entry.position) ? stored_ : pruned_;
    if (beats(records, {&run, entry})) records.insert_or_assign(entry.input.id, BestAnswer{&run, entry});
  }

  bool has(CaseId id) const { return stored_.contains(id); }
  const BestAnswer& of(CaseId id) const { return stored_.at(id); }

  void warn_of_pruned_ones() const {
    const auto lost = std::ranges::count_if(pruned_, [&](const auto& best) { return beats(stored_, best.second); });
    if (lost > 0) warn(fmt::format("the best answers to {} of the cases were pruned, so they are not written", lost));
  }

 private:
  using ByCase = std::map<CaseId, BestAnswer>;

  static bool beats(const ByCase& records, const BestAnswer& answer) {
    const auto best = records.find(answer.entry.input.id);
    return best == records.end() || is_better(answer.run->objective, answer.entry.result.score.value_or(0),
                                              best->second.entry.result.score.value_or(0));
  }

  ByCase stored_;
  ByCase pruned_;
};

// By file name. A seed counts only with the input that it gives under the present settings, and a file with the
// input that it held in the latest run.
std::map<std::string, BestAnswer> best_answers(Store& store, const std::vector<Run>& runs,
                                               const ChosenProblem& problem) {
  std::set<Seed> seeds;
  std::map<std::string, CaseId> case_named;
  Records records;
  for (const Run& run : runs) {
    if (run.problem != problem.key || !run.counts_for_best || run.is_imported()) continue;

    for (const CaseResult& entry : store.results(run).cases) {
      const CaseRef& input = entry.input;
      if (entry.result.verdict != Verdict::kAccepted) continue;

      if (input.seed) {
        seeds.insert(*input.seed);
      } else {
        case_named[input.file] = input.id;
      }
      records.consider(store, run, entry);
    }
  }
  for (const CaseRef& now :
       cases_of_seeds(store, problem.key, *problem.rules, std::vector(seeds.begin(), seeds.end()))) {
    if (records.has(now.id)) case_named[seed_file_name(*now.seed)] = now.id;
  }
  std::map<std::string, BestAnswer> answers;
  for (const auto& [name, id] : case_named) {
    if (records.has(id)) answers.emplace(name, records.of(id));
  }
  records.warn_of_pruned_ones();
  return answers;
}

}  // namespace

Table write_best_answers(const Workspace& workspace, const ProblemRequest& request, const fs::path& folder) {
  const ChosenProblem problem = workspace.problem(request);
  Store store = workspace.open_store();
  const std::vector<Run> runs = store.runs();

  OwnFiles own = workspace.own_files();
  Table table{{{"file", TableColumn::Kind::kText}, {"score"}, {"run", TableColumn::Kind::kText}}};
  for (const auto& [name, best] : best_answers(store, runs, problem)) {
    own.write(folder / name, store.outputs(*best.run, best.entry.position).answer);
    const auto score = best.entry.result.score;
    table.rows.push_back({name, score ? std::to_string(*score) : "-", best.run->name});
  }
  if (table.rows.empty())
    throw InputError("no run has an accepted answer to " + problem.key.name + " with these settings");
  return table;
}

}  // namespace ahc
