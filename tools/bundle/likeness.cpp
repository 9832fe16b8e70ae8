#include "bundle/likeness.hpp"

#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

// An honest bundle is over this in 2.5% of the rounds of four cases (Student's t).
constexpr double kMostStandardErrors = 2.8;
constexpr int kMostRounds = 3;

// A timed solver may have scored this much more in its run, on a quieter machine.
constexpr double kDriftSinceRun = 0.01;

// A good solver often ties with itself, which makes its spread look too small. So a smaller mean loss than this counts
// only if every case shows it.
constexpr double kSmallLoss = 0.005;

struct Finding {
  Likeness likeness;
  bool is_certain;
  Round suspects;
};

double points_of(const Sample& sample) { return static_cast<double>(sample.result.score.value_or(0)); }
double size_of(const CaseTrial& trial) { return std::max(std::abs(points_of(trial.solver)), 1.0); }

bool solver_passed_twice(const CaseTrial& trial) {
  return trial.solver.is_accepted() && trial.solver_again.is_accepted();
}

// These two are fractions of the score.
double gap_of_solver(const CaseTrial& trial) {
  return std::abs(points_of(trial.solver) - points_of(trial.solver_again)) / size_of(trial);
}

std::optional<double> loss_of(const CaseTrial& trial, bool is_against_run, Objective objective) {
  if (!trial.bundle.is_accepted() || !(is_against_run ? trial.stored.has_value() : solver_passed_twice(trial)))
    return std::nullopt;
  const double reference =
      is_against_run ? points_of({*trial.stored}) : (points_of(trial.solver) + points_of(trial.solver_again)) / 2;
  return (reference - points_of(trial.bundle)) / size_of(trial) * (objective == Objective::kMaximise ? 1 : -1);
}

void fill_up(Round& round, std::size_t size) {
  for (std::size_t index = 0; round.size() < size; ++index) round.push_back(round[index]);
}

Finding weigh_scores(const Round& round, bool is_against_run, Objective objective) {
  Mean variance;  // of one run
  Mean loss;
  for (const CaseTrial& trial : round) {
    if (solver_passed_twice(trial)) variance.add(std::pow(gap_of_solver(trial), 2) / 2);
    loss.add(loss_of(trial, is_against_run, objective));
  }
  const double spread = std::sqrt(variance.value().value_or(0));
  const auto count = static_cast<double>(loss.count);
  const double chance = kMostStandardErrors * spread * std::sqrt((is_against_run ? 2 : 1.5) * count);
  if (loss.sum > std::max(chance, is_against_run ? kDriftSinceRun * count : 0)) {
    const auto is_clear = [&](const CaseTrial& trial) { return loss_of(trial, false, objective) > 2 * spread; };
    const bool is_certain = std::ranges::all_of(round, is_clear);
    if (is_certain || loss.sum > kSmallLoss * count) return {Likeness::kWorse, is_certain, round};
  }
  // One noisy or lucky case must not hide a large loss on another.
  Round suspects = filtered(round, [&](const CaseTrial& trial) {
    return loss_of(trial, is_against_run, objective) > 0.03 + 4 * gap_of_solver(trial);
  });
  return {suspects.empty() ? Likeness::kWithinSpread : Likeness::kWorse, false, suspects};
}

Finding weigh(const Round& round, Objective objective) {
  const auto repeats = [](const CaseTrial& trial) {
    return trial.solver.is_accepted() == trial.solver_again.is_accepted() &&
           (!trial.solver.is_accepted() || trial.solver.answer == trial.solver_again.answer);
  };
  if (!std::ranges::all_of(round, repeats) || std::ranges::none_of(round, solver_passed_twice)) {
    Finding finding = weigh_scores(round, false, objective);
    return passes(finding.likeness) ? weigh_scores(round, true, objective) : finding;
  }
  // A timed solver that usually finds the same answer may have missed it on a few cases of its run.
  const bool all_differ = std::ranges::none_of(round, is_same);
  Round suspects = filtered(round, [&](const CaseTrial& trial) {
    const bool is_drift = !all_differ && is_same_answer(trial.bundle, trial.solver) &&
                          std::abs(loss_of(trial, true, objective).value_or(0)) <= kDriftSinceRun;
    return trial.bundle.is_accepted() && !is_same(trial) && !is_drift;
  });
  return {suspects.empty() ? Likeness::kWithinSpread : Likeness::kDifferent, suspects.size() == round.size(), suspects};
}

// Any solver may fail by chance, so a failure counts if it comes again more often than the solver's do.
bool fails_too_often(const Round& round, const Player& player) {
  Round failed = filtered(round, [](const CaseTrial& trial) {
    return !trial.bundle.is_accepted() && (trial.stored || solver_passed_twice(trial));
  });
  if (failed.empty() || failed.size() == round.size()) return !failed.empty();
  fill_up(failed, 2 * kSmallestRound);
  player.run_both(failed);
  const auto failures_of = [&](Sample CaseTrial::* side) {
    return std::ranges::count_if(failed, std::not_fn(&Sample::is_accepted), side);
  };
  return failures_of(&CaseTrial::bundle) == std::ssize(failed) ||
         failures_of(&CaseTrial::bundle) >= 2 + 2 * failures_of(&CaseTrial::solver);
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
  if (trial.stored && (!trial.bundle.is_accepted() || trial.stored->score != trial.bundle.result.score)) return false;
  // If only today's solver has another score, then today's shell differs from the run's.
  if (trial.stored && trial.stored->score != trial.solver.result.score) return true;
  return !trial.solver.is_accepted() || is_same_answer(trial.bundle, trial.solver);
}

Likeness compare(Round& round, Objective objective, const Player& player) {
  for (int played = 1;; ++played) {
    fill_up(round, kSmallestRound);
    player.run_both(round);
    if (std::ranges::all_of(round, is_same)) return played == 1 ? Likeness::kSame : Likeness::kWithinSpread;
    player.run_solver_again(round);
    if (fails_too_often(round, player)) return Likeness::kFails;
    Finding finding = weigh(round, objective);
    if (passes(finding.likeness) || finding.is_certain || played == kMostRounds) return finding.likeness;
    round = std::move(finding.suspects);
  }
}

}  // namespace ahc::bundle
