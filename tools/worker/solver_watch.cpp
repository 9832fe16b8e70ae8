#include "worker/solver_watch.hpp"

#include <sys/wait.h>

#include "core/timer.hpp"

namespace ahc {
namespace {

constexpr double kMemorySampleSeconds = 0.02;

bool is_past_grace(double seconds, const Limits& limits) {
  return limits.seconds > 0 && seconds > limits.seconds * kTimeGrace + limits.allowance;
}

bool is_over_memory(std::int64_t peak_kib, const Limits& limits) {
  return limits.memory_mib > 0 && peak_kib > limits.memory_mib * 1024;
}

// A broken limit comes before a crash, which may only be how the solver was stopped.
Outcome outcome_of(int status, const Usage& usage, const Limits& limits) {
  if (is_over_memory(usage.peak_kib, limits)) return {Ending::kMemoryLimit, 0, usage};
  if (limits.seconds > 0 && usage.exceeds(limits.seconds + limits.allowance)) return {Ending::kTimeLimit, 0, usage};
  if (WIFSIGNALED(status)) return {Ending::kSignalled, WTERMSIG(status), usage};
  return {Ending::kExited, WEXITSTATUS(status), usage};
}

}  // namespace

SolverWatch::SolverWatch(const Job& job, ProcessFamily& family, int input, int output)
    : job_(job),
      family_(family),
      errors_(job.errors_file, job.echo_errors),
      began_(elapsed_seconds()),
      next_sample_(began_ + kMemorySampleSeconds) {
  family_.start(job.solver, job.limits, {input, output, errors_.childs_end()});
  errors_.close_childs_end();
}

bool SolverWatch::is_over() {
  return family_.leader_has_ended() || is_past_grace(elapsed_seconds() - began_, job_.limits) ||
         is_over_memory(family_.peak_kib(), job_.limits);
}

double SolverWatch::seconds_to_next_sample() const { return next_sample_ - elapsed_seconds(); }

void SolverWatch::tend() {
  errors_.drain();
  if (seconds_to_next_sample() > 0) return;
  family_.sample_memory();
  next_sample_ = elapsed_seconds() + kMemorySampleSeconds;
}

Outcome SolverWatch::finish() {
  const double wall_ms = (elapsed_seconds() - began_) * 1e3;
  family_.kill_solver();
  errors_.drain();
  Outcome outcome = outcome_of(family_.leader_status(), {wall_ms, family_.cpu_ms(), family_.peak_kib()}, job_.limits);
  outcome.data = errors_.finish();
  outcome.errors_bytes = errors_.bytes_seen();
  return outcome;
}

}  // namespace ahc
