#include "bundle/likeness.hpp"

#include <algorithm>
#include <cmath>

#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

// An honest bundle is over this in 2.5% of the rounds of four cases (Student's t).
constexpr double kMostStandardErrors = 2.8;
constexpr int kMostRounds = 3;

struct Finding {
  Likeness likeness;
  bool is_certain = true;
  Round suspects{};
};

double points_of(const Result& result) { return static_cast<double>(result.score.value_or(0)); }
double size_of(const CaseTrial& trial) { return std::max(std::abs(points_of(trial.solver.result)), 1.0); }
bool run_passed(const CaseTrial& trial) { return trial.stored && trial.stored->verdict == Verdict::kAccepted; }

bool solver_passed_twice(const CaseTrial& trial) {
  return trial.solver.is_accepted() && trial.solver_again.is_accepted();
}

bool solver_repeats(const CaseTrial& trial) {
  return trial.solver.is_accepted() == trial.solver_again.is_accepted() &&
         (!trial.solver.is_accepted() || trial.solver.answer == trial.solver_again.answer);
}

Finding finding_of(Likeness likeness, Round round, const auto& is_suspect) {
  const std::size_t cleared = std::erase_if(round, std::not_fn(is_suspect));
  return {likeness, cleared == 0, std::move(round)};
}

// The standard deviation of one run, as a fraction of its score.
double spread_in(const Round& round) {
  Mean variance;
  for (const CaseTrial& trial : round) {
    const double difference = points_of(trial.solver.result) - points_of(trial.solver_again.result);
    if (solver_passed_twice(trial)) variance.add(std::pow(difference / size_of(trial), 2) / 2);
  }
  return std::sqrt(variance.value().value_or(0));
}

Finding weigh_scores(const Round& round, Objective objective) {
  const double spread = spread_in(round);
  Finding finding{Likeness::kWithinSpread, false, round};
  // The reference is the mean of the solver's two runs, and then the one stored score.
  for (const int runs : {2, 1}) {
    Mean loss;
    std::size_t clear_losses = 0;
    for (const CaseTrial& trial : round) {
      if (!trial.bundle.is_accepted() || !(runs == 2 ? solver_passed_twice(trial) : run_passed(trial))) continue;
      const double reference = runs == 2 ? (points_of(trial.solver.result) + points_of(trial.solver_again.result)) / 2
                                         : points_of(*trial.stored);
      const double shortfall = (reference - points_of(trial.bundle.result)) / size_of(trial);
      const double lost = objective == Objective::kMaximise ? shortfall : -shortfall;
      loss.add(lost);
      clear_losses += lost > 2 * spread;
    }
    if (loss.sum <= kMostStandardErrors * spread * std::sqrt((1 + 1.0 / runs) * static_cast<double>(loss.count)))
      continue;
    finding.likeness = Likeness::kWorse;
    finding.is_certain |= runs == 2 && clear_losses == round.size();
  }
  return finding;
}

Finding weigh(const Round& round, Objective objective) {
  const auto only_bundle_fails = [](const CaseTrial& trial) {
    return !trial.bundle.is_accepted() && (trial.stored ? run_passed(trial) : solver_passed_twice(trial));
  };
  if (std::ranges::any_of(round, only_bundle_fails)) return finding_of(Likeness::kFails, round, only_bundle_fails);
  if (!std::ranges::all_of(round, solver_repeats)) return weigh_scores(round, objective);
  return finding_of(Likeness::kDifferent, round, [](const CaseTrial& trial) { return !is_same(trial); });
}

}  // namespace

bool is_same_answer(const Sample& bundle, const Sample& solver) {
  if (bundle.is_accepted() != solver.is_accepted() || bundle.result.score != solver.result.score) return false;
  const std::vector<std::string> lines = split_at(solver.answer, '\n');
  auto next = lines.begin();
  for (const std::string& line : split_at(bundle.answer, '\n')) {
    next = std::find(next, lines.end(), line);
    if (next == lines.end()) return false;
    ++next;
  }
  return true;
}

bool is_same(const CaseTrial& trial) {
  const Result& bundle = trial.bundle.result;
  if (trial.stored && (run_passed(trial) != trial.bundle.is_accepted() || trial.stored->score != bundle.score))
    return false;
  // If only today's solver has another score, then today's shell differs from the run's.
  if (trial.stored && trial.stored->score != trial.solver.result.score) return true;
  return !trial.solver.is_accepted() || is_same_answer(trial.bundle, trial.solver);
}

Likeness compare(Round& round, Objective objective, const Player& player) {
  for (int played = 1;; ++played) {
    for (std::size_t index = 0; round.size() < kSmallestRound; ++index) round.push_back(CaseTrial(round[index]));
    player.run_both(round);
    if (std::ranges::all_of(round, is_same)) return played == 1 ? Likeness::kSame : Likeness::kWithinSpread;
    player.run_solver_again(round);
    Finding finding = weigh(round, objective);
    if (passes(finding.likeness) || finding.is_certain || played == kMostRounds) return finding.likeness;
    round = std::move(finding.suspects);
  }
}

}  // namespace ahc::bundle
