#include "stats/pairing.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace ahc {

std::string PairedGain::verdict() const {
  if (pairs == 0) return "no cases in common";
  if (ties == pairs) return "the same";
  if (!interval) return "too few cases";
  if (is_clearly_better()) return "better";
  return is_clearly_worse() ? "worse" : "no clear difference";
}

PairedGain paired_gain(std::span<const double> gains, double confidence) {
  PairedGain paired{.pairs = gains.size()};
  if (gains.empty()) return paired;
  const auto count = static_cast<double>(gains.size());
  for (const double gain : gains) {
    paired.mean += gain;
    paired.wins += gain > 0;
    paired.losses += gain < 0;
  }
  paired.ties = paired.pairs - paired.wins - paired.losses;
  paired.mean /= count;
  if (gains.size() < 2) return paired;

  double squares = 0;
  for (const double gain : gains) squares += (gain - paired.mean) * (gain - paired.mean);
  const double standard_error = std::sqrt(squares / (count - 1) / count);
  const double reach = standard_error * quantile(boost::math::students_t(count - 1), (1 + confidence) / 2);
  paired.interval = Interval{paired.mean - reach, paired.mean + reach};
  return paired;
}

bool PairTally::add(const CaseScore& ours, const CaseScore& theirs) {
  const std::optional<double> gain = yardstick_.gain(ours, theirs);
  if (gain) gains_.push_back(*gain);
  new_failures_ += ours.is_failure() && !theirs.is_failure();
  fixed_failures_ += theirs.is_failure() && !ours.is_failure();
  return gain.has_value();
}

bool PairTally::add(const Result& ours, const Result& theirs) {
  return ours.is_judged() && theirs.is_judged() && add(CaseScore(ours), CaseScore(theirs));
}

PairedGain PairTally::gain(double confidence) const {
  PairedGain gain = paired_gain(gains_, confidence);
  gain.new_failures = new_failures_;
  gain.fixed_failures = fixed_failures_;
  return gain;
}

Baseline::Baseline(const ScoreSheet& sheet, Yardstick yardstick)
    : sheet_(sheet), yardstick_(std::move(yardstick)), by_case_(sheet.cases.size()) {
  for (const CaseScore& entry : sheet.cases) by_case_.try_emplace(entry.id, &entry);
}

const CaseScore* Baseline::find(CaseId id) const {
  const auto found = by_case_.find(id);
  return found == by_case_.end() ? nullptr : found->second;
}

// Two seeds may give one input, and that is one piece of evidence.
template <class Visit>
void Baseline::each_pair(const ScoreSheet& run, Visit visit) const {
  std::vector<bool> is_paired(sheet_.cases.size());
  for (const CaseScore& ours : run.cases) {
    const CaseScore* const theirs = find(ours.id);
    if (theirs == nullptr || is_paired[theirs - sheet_.cases.data()]) continue;
    is_paired[theirs - sheet_.cases.data()] = true;
    visit(ours, *theirs);
  }
}

PairedGain Baseline::gain_of(const ScoreSheet& run) const {
  PairTally tally(yardstick_);
  each_pair(run, [&](const CaseScore& ours, const CaseScore& theirs) { tally.add(ours, theirs); });
  return tally.gain();
}

std::vector<CaseGain> Baseline::gains_of(const ScoreSheet& run) const {
  std::vector<CaseGain> gains;
  each_pair(run, [&](const CaseScore& ours, const CaseScore& theirs) {
    if (const auto gain = yardstick_.gain(ours, theirs)) gains.push_back({&ours, &theirs, *gain});
  });
  return gains;
}

}  // namespace ahc
