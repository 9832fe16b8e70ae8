// The judge's word on an attempt. The score always comes from the scorer, never from the solver.
#pragma once

#include "problems/problem.hpp"
#include "store/records.hpp"
#include "worker/worker.hpp"

namespace ahc {

Result result_of(const Judgement& judgement);

// A crash or a broken limit. Nothing if the solver ended well, whatever its answer.
std::optional<Result> solver_failure(const Attempt& attempt, const Limits& limits);

// Never throws: a scorer that does gives an internal error. Fills in the attempt's messages.
Result judge_attempt(const Problem& problem, const Text& input, Attempt& attempt, const Limits& limits);

// What is stored beside the result.
Outputs outputs_of(const Attempt& attempt);

// Gives a stored case the present scorer's verdict, messages and values. The solver's values and times stay.
// Throws InputError if the scorer fails.
void score_again(const Problem& problem, const Text& input, const Limits& limits, Result& result, Outputs& outputs);

// Says so the first time in this process that a solver's `[DATA]` line could not be read.
void warn_of_unread_data(const Attempt& attempt);

}  // namespace ahc
