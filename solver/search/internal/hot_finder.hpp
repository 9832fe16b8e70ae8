// Finds the temperature at which to start annealing, from the gains of a hill climb. A climb's last gains are about
// as large as the barriers between good solutions, whatever the units of the score are.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace ahc::search {

class HotFinder {
 public:
  void observe(double gain) {
    if (gain > 0) gains_[gain_count_++ % gains_.size()] = gain;
    if (gain < 0 && std::isfinite(gain)) losses_[loss_count_++ % losses_.size()] = -gain;
  }

  // Nothing while the climb should go on. `progress` is the share of the annealing's budget that it has used.
  [[gnu::cold]] std::optional<double> hot_after(std::int64_t steps, double progress) {
    if (progress < kLongestClimb && (steps < 2 * steps_at_review_ || !review(steps))) return std::nullopt;
    // After a long climb, there is little time to repair what heat breaks.
    return (is_polishing() ? estimates_.front() : estimate()) * (1 - progress) * (1 - progress);
  }

 private:
  static constexpr double kLongestClimb = 0.25;
  static constexpr std::uint64_t kFewGains = 8;
  static constexpr std::uint64_t kFewNewGainsDivisor = 12;
  static constexpr std::uint64_t kLeastStepsPerGain = 64;

  // Without <algorithm>'s sorts, which are slow to compile.
  static double quantile(auto values, std::uint64_t count, double share) {
    const auto end = values.begin() + std::min<std::uint64_t>(count, values.size());
    const auto wanted = values.begin() + static_cast<int>(share * static_cast<double>(end - values.begin()));
    for (auto at = values.begin(); at <= wanted && at < end; ++at) std::swap(*at, *std::min_element(at, end));
    return *wanted;
  }

  // Whether the climb is over. It is asked whenever the steps have doubled.
  bool review(std::int64_t steps) {
    const bool has_stalled = (gain_count_ - gains_at_review_) * kFewNewGainsDivisor <= gain_count_ &&
                             static_cast<std::uint64_t>(steps) >= kLeastStepsPerGain * gain_count_;
    steps_at_review_ = steps;
    gains_at_review_ = gain_count_;
    estimates_ = {estimates_[1], estimates_[2], gain_count_ >= kFewGains ? estimate() : 0};
    return is_polishing() || (has_stalled && (gain_count_ >= kFewGains || loss_count_ >= losses_.size()));
  }

  // With real-valued moves, gains never end. They only shrink fast, and then tell nothing more.
  bool is_polishing() const { return estimates_[0] > 3 * estimates_[1] && estimates_[1] > 3 * estimates_[2]; }

  // Gains that are all alike need less heat than varied ones. A start that is already a peak has no gains, so its
  // smallest losses stand in for them. tests/benchmarks/automatic_temperatures.cpp measures the result.
  double estimate() const {
    if (gain_count_ < kFewGains) return 0.45 * quantile(losses_, loss_count_, 0.01);
    return 0.58 * quantile(gains_, gain_count_, 0.75) - 0.2 * quantile(gains_, gain_count_, 0.25);
  }

  std::array<double, 40> gains_{};  // the latest
  std::array<double, 1024> losses_{};
  std::uint64_t gain_count_ = 0;
  std::uint64_t loss_count_ = 0;
  std::int64_t steps_at_review_ = 32;
  std::uint64_t gains_at_review_ = 0;
  std::array<double, 3> estimates_{};  // at the latest reviews
};

}  // namespace ahc::search
