// Which cases a command runs: --seeds or --inputs, narrowed by --where. Memory does not grow with the inputs' number.
#pragma once

#include "stats/expression.hpp"
#include "workspace/contest.hpp"

namespace ahc {

CaseId store_case(Store& store, const ProblemKey& key, const Problem& problem, const Text& input);

// Generates only the inputs that the database lacks.
std::vector<CaseRef> cases_of_seeds(Store& store, const ProblemKey& key, const Problem& problem,
                                    std::span<const Seed> seeds);

struct CasesRequest {
  std::optional<std::string> seeds{};             // a SET; by default that of ahc.toml, or 0-99
  std::optional<std::filesystem::path> inputs{};  // a folder, in place of seeds
  Filter filter{};
  std::optional<Run> earlier{};  // a filter that names a result, such as `time`, chooses among this run's cases
  std::optional<std::size_t>
      count{};  // the first so many that pass the filter; by default, from as many seeds as needed
};

// Never empty.
std::vector<CaseRef> choose_cases(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                  const CasesRequest& request);

// Cases that no solver was tuned on, narrowed by --where. Their seeds are random, since some generators give like
// inputs for neighbouring seeds, or else they are `first`, and then count up.
// A problem without a generator has only its files. Those come in random order, less the ones that are `used`.
class FreshCases {
 public:
  FreshCases(Store& store, const ChosenProblem& problem, Filter filter, const std::vector<CaseRef>& used = {},
             std::vector<Seed> first = {});

  // Fewer only when the files run out. Throws InputError if --where keeps next to none.
  std::vector<CaseRef> take(std::size_t count);

 private:
  Seed next_seed();

  Store& store_;
  const ChosenProblem& problem_;
  Filter filter_;
  std::vector<Seed> first_;
  std::size_t drawn_ = 0;
  std::set<Seed> taken_;
  std::optional<std::vector<CaseRef>> files_left_;
};

}  // namespace ahc
