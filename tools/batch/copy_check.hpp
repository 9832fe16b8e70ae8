// A private copy may lack a file that the solver needs. Its failures would then pass for the solver's own.
#pragma once

#include <stdexcept>
#include <string>

#include "snapshot/solver_site.hpp"
#include "support/strings.hpp"
#include "worker/worker.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {

// `passed` may be null, here and below.
inline bool may_lack_a_file(const Attempt& attempt, const PassedCase* passed) {
  return attempt.outcome.is_crash() ||
         (attempt.outcome.is_clean_exit() && passed != nullptr && passed->has_answer && attempt.answer.empty());
}

// Throws unless the failure was the solver's own. That is so if the copy can still run a case that the solver passed
// before, or, without such a case, if the copy lacks nothing.
inline void check_copy(Worker& worker, const Problem& problem, const SolverSite::Start& start, const PassedCase* passed,
                       Attempt failure) {
  constexpr std::size_t kShownBytes = 600;
  if (passed != nullptr)
    failure = worker.attempt(solver_job(start.command, passed->spec, passed->conditions, problem), passed->input);
  if (passed != nullptr ? !may_lack_a_file(failure, passed) : start.unsaved.is_complete) return;
  throw std::runtime_error(
      std::string("in its private copy, the solver fails") +
      (passed != nullptr ? " on an input that it solved before. It probably needs" : ". It may need") +
      " a file that is absent there. To save such a file with new runs, list it under `freeze` in ahc.toml. The "
      "solver's last output:\n" +
      std::string(last_bytes(failure.errors, kShownBytes)));
}

}  // namespace ahc
