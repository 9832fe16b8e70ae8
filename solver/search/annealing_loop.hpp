// The loop of simulated annealing: the clock, the temperature and the rule of acceptance. The solution and its moves
// stay with the caller. A unit of work is a step.
//
// Steps go in batches at one temperature. Within a batch, a step costs a countdown, and a threshold costs one
// multiplication with a logarithm from a table.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <span>
#include <utility>

#include "core/context.hpp"
#include "core/internal/debug_build.hpp"
#include "core/internal/program.hpp"
#include "search/internal/meter.hpp"

namespace ahc::internal {

// A program may have a parameter of its own with this key.
[[gnu::cold]] inline void declare_report(Tunables& tunables) {
  for (const Parameter& parameter : tunables.declared()) {
    if (std::string_view(parameter.key) == setting::kReportKey) return;
  }
  bool reports = false;
  tunables.choice(reports, setting::kReportKey, {"no", "yes"}, "print the tries, acceptances and gain of annealing")
      .untuned();
}

template <class Use>
inline const bool kNotesReport = (declare_library_parameters = declare_report) != nullptr;

}  // namespace ahc::internal

namespace ahc::search {

// Falls by the same factor in equal times; to a `cold` of 0, in a straight line.
inline double temperature_at(double progress, double hot, double cold) {
  return hot <= 0 || cold <= 0 ? hot * (1 - progress) : hot * std::pow(cold / hot, progress);
}

struct KindReport {
  const char* name;
  std::int64_t tries = 0;
  std::int64_t accepted = 0;
  double gain = 0;
};

[[gnu::cold]] inline void print_report(std::span<const KindReport> kinds) {
  std::fprintf(stderr, "%-12s %12s %12s %12s\n", "move", "tries", "accepted", "gain");
  for (const KindReport& kind : kinds) {
    std::fprintf(stderr, "%-12s %12lld %12lld %12.15g\n", kind.name, static_cast<long long>(kind.tries),
                 static_cast<long long>(kind.accepted), kind.gain);
  }
}

class AnnealingLoop {
 public:
  // Cools from `hot` to `cold` in `share` of the budget that is left now.
  template <class Use = void>  // so that only a program that anneals declares `report`
  AnnealingLoop(Context& context, double hot, double cold, double share = 1)
      : context_(context), meter_(context.budget), hot_(hot), cold_(cold), temperature_(hot), start_(meter_.used()) {
    static_cast<void>(&internal::kNotesReport<Use>);
    end_ = share < 1 ? start_ + share * meter_.left() : context.budget.size();
    if (kIsDebugBuild && meter_.exhausted()) {
      std::fputs("warning: no time or work is left for this annealing. Give each earlier phase a share below 1\n",
                 stderr);
    }
  }
  ~AnnealingLoop() {
    end_batch();
    count_step();
    if (take_over_report()) print_report({&all_, 1});
  }
  AnnealingLoop(const AnnealingLoop&) = delete;
  AnnealingLoop& operator=(const AnnealingLoop&) = delete;

  // Begins a step; false when the share is spent.
  bool next() {
    if (--steps_left_ < slow_below_) [[unlikely]] {
      count_step();
      if (steps_left_ < 0) return begin_batch();
    }
    threshold_ = temperature_ * logarithms_[steps_left_];
    return true;
  }

  // The least gain that this step accepts; never above 0. A move may give up as soon as it cannot reach this.
  double threshold() const { return threshold_; }

  // The Metropolis rule. A gain is positive if the solution gets better, so pass minus the change of a cost.
  bool accepts(double gain) const {
    asked_ = gain;
    return gain >= threshold_;
  }

  // Whether the user wants a report. The caller then prints it, with more detail than the loop could.
  bool take_over_report() { return std::exchange(slow_below_, 0) > 0; }

  Rng& rng() const { return context_.rng; }
  double temperature() const { return temperature_; }
  double progress() const { return progress_; }  // from 0 to 1 over the share
  std::int64_t steps() const { return steps_ + batch_ - steps_left_; }

  // Makes the next step read the clock. Call it after rare and slow work, such as copying a large solution.
  void end_batch() {
    context_.budget.spend(batch_ - steps_left_);
    steps_ = steps();
    batch_ = steps_left_ = 0;
  }

 private:
  static constexpr double kNotAsked = std::numeric_limits<double>::lowest();
  static constexpr int kTableSize = 8192;
  static constexpr int kLongestBatch = 1024;
  static constexpr double kRarest = 1.0 / (kTableSize + 1);

  // Those of evenly spread numbers from kRarest to 1, shuffled. The start is repeated at the end, so a batch can begin
  // anywhere.
  static const float* table_of_logarithms() {
    static const auto table = [] {
      std::array<float, kTableSize> shuffled{};
      for (int index = 0; index < kTableSize; ++index) shuffled[index] = std::log((index + 1.5) * kRarest);
      Rng().shuffle(shuffled);
      std::array<float, kTableSize + kLongestBatch> repeated{};
      for (int index = 0; index < std::ssize(repeated); ++index) repeated[index] = shuffled[index % kTableSize];
      return repeated;
    }();
    return table.data();
  }

  // A step may ask about a bound before it asks about its gain, so only its last question counts.
  [[gnu::noinline]] void count_step() {
    if (asked_ == kNotAsked) return;
    all_.tries += 1;
    all_.accepted += asked_ >= threshold_;
    all_.gain += asked_ >= threshold_ ? asked_ : 0;
    asked_ = kNotAsked;
  }

  [[gnu::noinline]] bool begin_batch() {
    constexpr double kFewestTemperatures = 1000;
    steps_left_ = 0;
    end_batch();
    meter_.read();
    const double left = end_ - meter_.used();
    progress_ = left > 0 ? 1 - left / (end_ - start_) : 1;
    if (left <= 0) return false;
    if (steps_ == 0) progress_ = 0;
    temperature_ = temperature_at(progress_, hot_, cold_);
    const double of_work = std::ceil(std::min(left, (end_ - start_) / kFewestTemperatures));
    batch_ = static_cast<int>(std::min<double>(context_.budget.is_timed() ? meter_.stride() : of_work, kLongestBatch));
    steps_left_ = batch_ - 1;
    logarithms_ = table_of_logarithms() + context_.rng.below(kTableSize);
    // The table lacks the rarest thresholds. The first step stands in for the whole batch's chance of one.
    const double draw = (1 - context_.rng.unit()) / static_cast<double>(batch_);
    threshold_ = temperature_ * (draw < kRarest ? std::log(draw) : logarithms_[steps_left_]);
    return true;
  }

  Context& context_;
  std::int64_t slow_below_ = context_.reports ? kLongestBatch : 0;  // a report sees every step, at no cost without one
  KindReport all_{"all"};                                           // its tries are the steps that called accepts()
  mutable double asked_ = kNotAsked;
  Meter meter_;
  double hot_;
  double cold_;
  double temperature_;
  double start_;  // in the budget's units, as end_ is
  double end_;
  double progress_ = 0;
  double threshold_ = 0;
  const float* logarithms_ = nullptr;
  std::int64_t steps_ = 0;  // before this batch
  std::int64_t batch_ = 0;
  std::int64_t steps_left_ = 0;  // in this batch, after this step
};

}  // namespace ahc::search
