#include "batch/clock_probe.hpp"

#include <ranges>

#include "snapshot/solver_site.hpp"
#include "support/core_sharing.hpp"
#include "support/terminal.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

// The solver's clocks run so fast that its time is up at once. Whatever then keeps it busy is either fixed work, which
// a pause delays, or a wait for another clock, which a pause does not delay.
class ClockProbe {
 public:
  ClockProbe(const Workspace& workspace, const Problem& problem, const Entrant& entrant)
      : site_(entrant.solver, workspace.root(), SolverSite::Use::kOneCase), problem_(problem), entrant_(entrant) {}

  bool reaches_clock(const std::vector<Text>& samples) {
    constexpr double kShortestTellingSeconds = 0.03;
    const double most_seconds = 3 * limits_.seconds + 1;
    for (const Text& input : samples) {
      for (int doubts = 0; doubts < 2; ++doubts) {  // a busy machine can raise one
        const double seconds = real_seconds(attempt(input, most_seconds, 0));
        if (seconds < kShortestTellingSeconds) break;
        if (seconds > most_seconds) return true;
        const Outcome delayed = paused(input, seconds);
        // A static program may also be waiting for its CPU time.
        if (delayed.ending == Ending::kTimeLimit &&
            (delayed.has_clock_library || entrant_.solver.spec.keeps_own_margin))
          return true;
        const bool is_as_long = std::abs(real_seconds(delayed) / seconds - 1) < 0.01;
        if (doubts > 0 || (is_as_long && seconds > 0.5)) return false;
      }
    }
    return true;
  }

  // It is stopped for 0.75 of its usual time. Fixed work then ends at 1.75, and a wait for a clock at 1 or sooner.
  Outcome paused(const Text& input, double seconds) { return attempt(input, 1.3 * seconds, 0.75 * seconds); }

 private:
  double real_seconds(const Outcome& outcome) const { return outcome.usage.wall_ms / 1e3 * speed_; }

  Outcome attempt(const Text& input, double most_seconds, double pause) {
    Conditions probed = entrant_.conditions;
    probed.limits = {std::max(limits_.seconds, 0.1), limits_.memory_mib, most_seconds / speed_, speed_, pause};
    const CoreLease core(Turn::kFirst);
    const Job job = solver_job(site_.start().command, entrant_.solver.spec, probed, problem_);
    return Worker().attempt(job, input.content).outcome;
  }

  SolverSite site_;
  const Problem& problem_;
  const Entrant& entrant_;
  const Limits& limits_ = entrant_.conditions.limits;
  const double speed_ = 0.003 / std::max(limits_.seconds, 2.0);
};

}  // namespace

void settle_speeds(const Workspace& workspace, const Problem& problem, std::span<Entrant> entrants,
                   const std::vector<Text>& samples, bool is_by_default) {
  std::set<std::tuple<std::string, std::string, std::optional<std::string>>> probed;
  const auto is_out_of_reach = [&](const Entrant& entrant) {
    return entrant.conditions.limits.speed != 1 &&
           probed.emplace(entrant.solver.snapshot->hash(), entrant.solver.spec.command, entrant.solver.spec.strategy)
               .second &&
           !ClockProbe(workspace, problem, entrant).reaches_clock(samples);
  };
  const auto found = std::ranges::find_if(entrants, is_out_of_reach);
  if (found == entrants.end()) return;
  const std::string cause = "ahc cannot change the clock of " + quote(found->solver.spec.command) +
                            ". That needs Linux, and a program that is not static and does not use rdtsc";
  if (!is_by_default) throw InputError(cause + ". To run it unscaled, give --speed off");
  warn(cause + ". So it runs unscaled, and not at the judge's speed");
  for (Entrant& entrant : entrants) entrant.conditions.limits.speed = 1;
}

bool follows_a_clock(const Workspace& workspace, const Problem& problem, const Entrant& entrant, const Text& input,
                     double seconds) {
  return ClockProbe(workspace, problem, entrant).paused(input, seconds).ending != Ending::kTimeLimit;
}

std::vector<Text> sample_inputs(const Store& store, std::span<const CaseRef> cases) {
  std::vector<Text> inputs;
  for (const CaseRef& input : cases | std::views::take(3))
    inputs.push_back({input.description(), store.input(input.id)});
  return inputs;
}

}  // namespace ahc
