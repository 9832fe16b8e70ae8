// Turns seeds or input files into cases in the database. Memory does not grow with the inputs' number.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "problems/problem.hpp"
#include "stats/filter.hpp"
#include "store/store.hpp"

namespace ahc {

CaseId store_case(Store& store, const ProblemKey& key, const Problem& problem, const Text& input);

// Generates only the inputs that the database lacks.
std::vector<CaseRef> cases_of_seeds(Store& store, const ProblemKey& key, const Problem& problem,
                                    std::span<const Seed> seeds);

// The *.txt and *.in files of a folder, by name. A file's number is not taken for a seed.
std::vector<CaseRef> cases_of_folder(Store& store, const ProblemKey& key, const Problem& problem,
                                     const std::filesystem::path& folder);

// Those whose features pass the filter.
std::vector<CaseRef> cases_where(const Store& store, const Problem& problem, std::vector<CaseRef> cases,
                                 const Filter& filter);

}  // namespace ahc
