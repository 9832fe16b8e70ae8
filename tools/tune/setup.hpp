// All that the trials of one study have in common.
#pragma once

#include <vector>

#include "batch/pool.hpp"
#include "problems/problem.hpp"
#include "store/store.hpp"
#include "tune/space.hpp"

namespace ahc {

// The part of a description that version 1 studies lack.
inline constexpr const char* kModulesAspect = "solver's modules";

struct TuningSetup {
  const Store& store;
  const Problem& problem;
  Entrant entrant;
  std::vector<CaseRef> cases;
  Metric metric;

  Entrant entrant_with(const KeyValues& parameters) const;

  // By aspect, in words or as a hash. Trials can be compared if none differs; the number of jobs or hosts may.
  KeyValues describe(const ProblemKey& key, const SearchSpace& space, const fs::path& workspace) const;
};

}  // namespace ahc
