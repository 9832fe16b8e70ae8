#include "cli/parts/case_choice.hpp"

#include <numeric>
#include <random>

#include "batch/planning.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

// Far above the seeds that people type, and within what any generator takes.
Seed random_first_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<Seed>(1'000'000, 2'000'000'000)(entropy);
}

}  // namespace

Filter choose_filter(const Arguments& arguments) {
  const auto condition = arguments.text("where");
  return condition ? Filter(*condition) : Filter();
}

std::vector<Seed> choose_seeds(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments) {
  if (const auto set = arguments.text("seeds")) return read_seed_set(*set);
  return read_seed_set(problem.config.seeds.value_or("0-99"), "`seeds` in ahc.toml", workspace.root());
}

std::vector<CaseRef> choose_cases(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                  const Arguments& arguments) {
  arguments.expect_at_most_one_of({"seeds", "inputs"});
  const Filter filter = choose_filter(arguments);
  const auto folder = arguments.text("inputs");
  std::vector<CaseRef> cases =
      folder ? cases_of_folder(store, problem.key, *problem.rules, *folder)
             : cases_of_seeds(store, problem.key, *problem.rules, choose_seeds(workspace, problem, arguments));
  const std::size_t candidates = cases.size();
  cases = cases_where(store, std::move(cases), filter);
  if (cases.empty()) throw InputError({"--where"}, fmt::format("none of the {} cases meets the condition", candidates));
  return cases;
}

FreshCases::FreshCases(Store& store, const ChosenProblem& problem, const Arguments& arguments)
    : store_(store), problem_(problem), filter_(choose_filter(arguments)), next_seed_(random_first_seed()) {}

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

}  // namespace ahc::cli
