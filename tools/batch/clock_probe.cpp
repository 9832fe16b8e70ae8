#include "batch/clock_probe.hpp"

#include <ranges>

#include "snapshot/solver_site.hpp"
#include "support/core_sharing.hpp"
#include "support/terminal.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

// The solver's clocks run so fast that its time is up at once. The usage is in real time.
Outcome with_fast_clock(Job job, const Text& input, double most_seconds, double pause = 0) {
  const double speed = 0.003 / std::max(job.limits.seconds, 2.0);
  job.limits = {.seconds = most_seconds / kTimeGrace / speed,
                .memory_mib = job.limits.memory_mib,
                .speed = speed,
                .pause = pause};
  const CoreLease core(Turn::kFirst);
  Outcome outcome = Worker().attempt(job, input.content).outcome;
  outcome.usage = {outcome.usage.wall_ms * speed, outcome.usage.cpu_ms * speed};
  return outcome;
}

// Pauses cannot be kept short on a busy machine, so the usual timer that we miss has a trial that needs none.
bool follows_rdtsc(Job job, const Text& input, const Usage& usual) {
  job.solver.environment["AHC_FAST_RDTSC"] = "1";
  const Outcome outcome = with_fast_clock(job, input, usual.wall_ms / 2e3);
  return outcome.ending == Ending::kExited && outcome.usage.cpu_ms < usual.cpu_ms / 2 &&
         value_named(outcome.data.values, "ahc_read_rdtsc") != nullptr;
}

struct PausedTrial {
  bool has_fixed_work;
  bool has_clock_library;
};

// With pauses, fixed work takes three times as long as `usual`, and needs as much CPU time. A wait for a clock takes
// no longer. Many short waits do on a busy machine, but they lose CPU time.
PausedTrial with_pauses(const Job& job, const Text& input, const Usage& usual) {
  const double share_of_core = std::clamp(usual.cpu_ms / usual.wall_ms, 0.1, 1.0);
  const Outcome paused = with_fast_clock(job, input, 10 * usual.wall_ms / 1e3, 3 / share_of_core - 1);
  return {paused.usage.wall_ms > 1.8 * usual.wall_ms && paused.usage.cpu_ms > 0.7 * usual.cpu_ms,
          paused.has_clock_library};
}

}  // namespace

ClockUse probe_clock(const Job& job, const std::vector<Text>& samples, bool is_on_library) {
  constexpr double kShortestTellingSeconds = 0.03;
  constexpr double kLongSeconds = 0.5;
  const bool loads_library = with_fast_clock({{{"true"}}}, {}, 10).is_clean_exit();
  if (!loads_library) return ClockUse::kOutOfReach;
  const double most_seconds = 1.5 * job.limits.seconds + 1;
  for (const Text& input : samples) {
    for (int doubts = 0; doubts < 2; ++doubts) {  // a busy machine can raise one
      const Usage usual = with_fast_clock(job, input, most_seconds).usage;
      const double seconds = usual.wall_ms / 1e3;
      if (seconds < kShortestTellingSeconds) break;
      if (seconds >= most_seconds) return ClockUse::kHasFixedWork;
      if (seconds > kLongSeconds && doubts == 0) say("Checking whether the solver's clock can be changed.");
      if (follows_rdtsc(job, input, usual)) return ClockUse::kOutOfReach;
      const PausedTrial trial = with_pauses(job, input, usual);
      // A static program may also be waiting for its CPU time.
      if (trial.has_fixed_work && (trial.has_clock_library || is_on_library)) return ClockUse::kHasFixedWork;
      if (doubts > 0) return ClockUse::kOutOfReach;
    }
  }
  return ClockUse::kEndsAtOnce;
}

void settle_speeds(const Workspace& workspace, const Problem& problem, std::span<Entrant> entrants,
                   const std::vector<Text>& samples, const SolvingRequest& request) {
  // Fixed work is slow to probe, so that is not repeated for other parameters.
  std::set<std::tuple<std::string, std::string, std::optional<std::string>>> have_fixed_work;
  const auto is_out_of_reach = [&](const Entrant& entrant) {
    const SolverSpec& spec = entrant.solver.spec;
    const std::tuple program(entrant.solver.snapshot->hash(), spec.command, spec.strategy);
    Conditions probed = entrant.conditions;
    if (probed.limits.speed == 1 || have_fixed_work.contains(program)) return false;
    probed.limits.seconds = std::max(probed.announced_seconds.value_or(probed.limits.seconds), 0.1);
    const SolverSite site(entrant.solver, workspace.root(), SolverSite::Use::kOneCase);
    const ClockUse use =
        probe_clock(solver_job(site.start().command, spec, probed, problem), samples, spec.keeps_own_margin);
    if (use == ClockUse::kHasFixedWork) have_fixed_work.insert(program);
    return use == ClockUse::kOutOfReach;
  };
  const auto found = std::ranges::find_if(entrants, is_out_of_reach);
  if (found == entrants.end()) return;
  const std::string cause = "ahc cannot change the clock of " + quote(found->solver.spec.command) +
                            ". It may be static, or use rdtsc or a rare timer, or this is not Linux with glibc 2.34";
  if (request.has_speed()) throw InputError(cause + ". To run it unscaled, give --speed off");
  warn(cause + ". So it runs unscaled, and not at the judge's speed");
  for (Entrant& entrant : entrants) entrant.conditions.limits.speed = 1;
}

bool follows_a_clock(const Job& job, const Text& input, double milliseconds) {
  const Usage usual{milliseconds, milliseconds};
  return follows_rdtsc(job, input, usual) || !with_pauses(job, input, usual).has_fixed_work;
}

std::vector<Text> sample_inputs(const Store& store, std::span<const CaseRef> cases) {
  return mapped(cases | std::views::take(3),
                [&](const CaseRef& input) { return Text{input.description(), store.input(input.id)}; });
}

}  // namespace ahc
