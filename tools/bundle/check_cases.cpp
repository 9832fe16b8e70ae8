#include "bundle/check_cases.hpp"

#include <algorithm>

#include "batch/case_choice.hpp"
#include "batch/verdict.hpp"
#include "support/seed_set.hpp"

namespace ahc::bundle {
namespace {

// A lost or late case says nothing of the solver's code. After a change of the tools, the answer is scored again,
// if that is possible.
std::optional<Result> comparable_result(const Store& store, const Submission& submission, const CaseResult& stored,
                                        const Text& input) {
  const Run& run = *submission.run;
  const Problem& problem = *submission.problem.rules;
  Result result = stored.result;
  if (run.solver.strategy != submission.choice.strategy || run.solver.parameters != submission.choice.parameters ||
      run.conditions.settings != submission.problem.settings || result.verdict != Verdict::kAccepted)
    return std::nullopt;
  if (run.problem == submission.problem.key || !problem.tester().empty() || !store.has_outputs(run.id, stored.position))
    return result;
  Outputs outputs = store.outputs(run, stored.position);
  score_again(problem, input, run.conditions.limits, result, outputs);
  return result.verdict == Verdict::kAccepted ? std::optional(result) : std::nullopt;
}

}  // namespace

std::vector<std::size_t> covering_cases(const std::vector<Features>& cases, std::size_t least) {
  std::map<std::string, std::set<double>> values;
  for (const Features& features : cases) {
    for (const auto& [name, value] : features) values[name].insert(value);
  }
  std::set<std::pair<std::string, double>> uncovered;
  for (const auto& [name, all] : values) {
    if (all.size() > 1) uncovered.insert({{name, *all.begin()}, {name, *all.rbegin()}});
  }
  std::vector<std::size_t> chosen;
  const auto worth = [&](const Features& features) -> std::ptrdiff_t {
    if (std::ranges::count(chosen, &features - cases.data()) > 0) return -1;
    return std::ranges::count_if(features, [&](const auto& feature) { return uncovered.contains(feature); });
  };
  while (!uncovered.empty() || chosen.size() < std::min(least, cases.size())) {
    const auto next = std::ranges::max_element(cases, {}, worth);
    chosen.push_back(next - cases.begin());
    for (const auto& feature : *next) uncovered.erase(feature);
  }
  return chosen;
}

Round cases_to_check(const Workspace& workspace, const Submission& submission, const std::optional<std::string>& seeds,
                     std::size_t least) {
  constexpr std::size_t kMostCandidates = 100;  // each may have to be generated
  const ChosenProblem& problem = submission.problem;
  Store store = workspace.open_store();
  std::vector<CaseResult> stored;
  if (submission.run && submission.run->conditions.settings == problem.settings)
    stored = store.results(*submission.run).cases;
  std::vector<CaseRef> candidates;
  for (const CaseResult& entry : stored) {
    if (entry.result.verdict == Verdict::kAccepted) candidates.push_back(entry.input);
  }
  if (seeds || candidates.empty()) {
    std::vector<Seed> listed = seeds ? read_seed_set(*seeds) : configured_seeds(workspace, problem.config);
    if (!seeds) listed.resize(std::min(listed.size(), kMostCandidates));
    candidates = cases_of_seeds(store, problem.key, *problem.rules, listed);
  }
  std::vector<Features> features;
  features.reserve(candidates.size());
  const FeatureReader reader = problem.rules->feature_reader();
  for (const CaseRef& input : candidates) features.push_back(store.features(input.id, reader));

  Round round;
  for (const std::size_t index : covering_cases(features, seeds ? candidates.size() : least)) {
    const CaseRef& input = candidates[index];
    CaseTrial& trial = round.emplace_back(Text{input.description(), store.input(input.id)});
    const auto entry = std::ranges::find_if(stored, [&](const CaseResult& other) {
      return other.input.label() == input.label() && store.input(other.input.id) == trial.input.content;
    });
    if (entry != stored.end()) trial.stored = comparable_result(store, submission, *entry, trial.input);
  }
  return round;
}

}  // namespace ahc::bundle
