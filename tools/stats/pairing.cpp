#include "stats/pairing.hpp"

namespace ahc {
namespace {

PairedGain mean_and_counts(std::span<const double> gains) {
  PairedGain paired{.pairs = gains.size()};
  if (gains.empty()) return paired;
  for (const double gain : gains) {
    paired.mean += gain;
    paired.wins += gain > 0;
    paired.losses += gain < 0;
  }
  paired.ties = paired.pairs - paired.wins - paired.losses;
  paired.mean /= static_cast<double>(gains.size());
  return paired;
}

}  // namespace

std::string PairedGain::verdict() const {
  if (pairs == 0) return "no cases in common";
  if (ties == pairs) return "the same";
  if (!interval) return "too few cases";
  if (is_clearly_better()) return "better";
  return is_clearly_worse() ? "worse" : "no clear difference";
}

PairedGain paired_gain(std::span<const double> gains) {
  PairedGain paired = mean_and_counts(gains);
  paired.interval = sign_flip_interval(gains);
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

PairedGain PairTally::gain() const {
  PairedGain gain = untested_gain();
  gain.interval = sign_flip_interval(gains_);
  return gain;
}

PairedGain PairTally::untested_gain() const {
  PairedGain gain = mean_and_counts(gains_);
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
PairTally Baseline::tally_of(const ScoreSheet& run, std::vector<CaseGain>* gains) const {
  PairTally tally(yardstick_);
  std::vector<bool> is_paired(sheet_.cases.size());
  for (const CaseScore& ours : run.cases) {
    const CaseScore* const theirs = find(ours.id);
    if (theirs == nullptr || is_paired[theirs - sheet_.cases.data()]) continue;
    is_paired[theirs - sheet_.cases.data()] = true;
    if (tally.add(ours, *theirs) && gains != nullptr) gains->push_back({&ours, theirs, tally.gains().back()});
  }
  return tally;
}

std::vector<CaseGain> Baseline::gains_of(const ScoreSheet& run) const {
  std::vector<CaseGain> gains;
  tally_of(run, &gains);
  return gains;
}

}  // namespace ahc
