#include "batch/case_choice.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "batch/planning.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

namespace ahc {
namespace {

// Far above the seeds that people type, and within what any generator takes.
Seed random_first_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<Seed>(1'000'000, 2'000'000'000)(entropy);
}

}  // namespace

std::vector<Seed> configured_seeds(const Workspace& workspace, const ChosenProblem& problem) {
  return read_seed_set(problem.config.seeds.value_or("0-99"), "`seeds` in ahc.toml", workspace.root());
}

std::vector<CaseRef> choose_cases(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                  const CasesRequest& request) {
  const auto seeds = [&] {
    return request.seeds ? read_seed_set(*request.seeds) : configured_seeds(workspace, problem);
  };
  std::vector<CaseRef> cases = request.inputs ? cases_of_folder(store, problem.key, *problem.rules, *request.inputs)
                                              : cases_of_seeds(store, problem.key, *problem.rules, seeds());
  const std::size_t candidates = cases.size();
  cases = cases_where(store, std::move(cases), request.filter);
  if (cases.empty()) throw InputError({"--where"}, fmt::format("none of the {} cases meets the condition", candidates));
  return cases;
}

FreshCases::FreshCases(Store& store, const ChosenProblem& problem, Filter filter)
    : store_(store), problem_(problem), filter_(std::move(filter)), next_seed_(random_first_seed()) {}

std::vector<CaseRef> FreshCases::take(std::size_t count) {
  constexpr std::size_t kMostMisses = 2000;
  std::vector<CaseRef> cases;
  for (std::size_t misses = 0; cases.size() < count;) {
    std::vector<Seed> seeds(count - cases.size());
    std::iota(seeds.begin(), seeds.end(), next_seed_);
    next_seed_ += seeds.size();
    const auto kept = cases_where(store_, cases_of_seeds(store_, problem_.key, *problem_.rules, seeds), filter_);
    cases.insert(cases.end(), kept.begin(), kept.end());
    misses = kept.empty() ? misses + seeds.size() : 0;
    if (misses >= kMostMisses)
      throw InputError({"--where"}, fmt::format("{} fresh cases in a row fail the condition", misses));
  }
  return cases;
}

}  // namespace ahc
