// The judge's word on an attempt. The score always comes from the scorer, never from the solver.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "problems/problem.hpp"
#include "store/records.hpp"
#include "worker/worker.hpp"

namespace ahc {

Result result_of(const Judgement& judgement);

// A crash or a broken limit. Nothing if the solver ended well, whatever its answer.
std::optional<Result> solver_failure(const Attempt& attempt, const Limits& limits);

// Never throws: a scorer that does gives an internal error.
Result judge_attempt(const Problem& problem, const Text& input, const Attempt& attempt, const Limits& limits);

// The lines `[DATA] name = value` of a solver's standard error. The last value of a name counts.
KeyValues reported_values(std::string_view errors);

}  // namespace ahc
