// Turns seeds or input files into cases in the database. Memory does not grow with the inputs' number.
#pragma once

#include <span>
#include <vector>

#include "problems/problem.hpp"
#include "store/store.hpp"

namespace ahc {

CaseId store_case(Store& store, const ProblemKey& key, const Problem& problem, const Text& input);

// Generates only the inputs that the database lacks.
std::vector<CaseRef> cases_of_seeds(Store& store, const ProblemKey& key, const Problem& problem,
                                    std::span<const Seed> seeds);

}  // namespace ahc
