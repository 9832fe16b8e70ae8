// Which cases a command runs: --seeds or --inputs, narrowed by --where.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/parts/workspace.hpp"
#include "stats/filter.hpp"

namespace ahc::cli {

inline const Options kCaseSetOptions{
    {"seeds", "SET", "0-99, or 3,7,10-19, or @seeds.txt (default: those in ahc.toml, or 0-99)"},
    {"inputs", "DIR", "the *.txt and *.in files of a folder instead"},
};

Filter choose_filter(const Arguments& arguments);

std::vector<Seed> choose_seeds(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments);

// Never empty.
std::vector<CaseRef> choose_cases(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                  const Arguments& arguments);

// Cases that no solver was tuned on: consecutive seeds from a random start, narrowed by --where.
class FreshCases {
 public:
  FreshCases(Store& store, const ChosenProblem& problem, const Arguments& arguments);

  // Throws InputError if --where keeps next to none.
  std::vector<CaseRef> take(std::size_t count);

 private:
  Store& store_;
  const ChosenProblem& problem_;
  Filter filter_;
  Seed next_seed_;
};

}  // namespace ahc::cli
