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
#include <optional>
#include <utility>

#include "core/context.hpp"
#include "core/internal/debug_build.hpp"
#include "search/internal/hot_finder.hpp"
#include "search/internal/meter.hpp"
#include "search/label.hpp"
#ifndef AHC_BUNDLE
#include "search/internal/annealing_report.hpp"
#endif

namespace ahc {

// As `hot`: the loop climbs first, chooses its temperature from the gains that it sees, and cools to 0.
inline constexpr double kAuto = -1;

}  // namespace ahc

namespace ahc::search {

// Falls by the same factor in equal times; to a `cold` of 0, in a straight line.
inline double temperature_at(double progress, double hot, double cold) {
  return hot <= 0 || cold <= 0 ? hot * (1 - progress) : hot * std::pow(cold / hot, progress);
}

class AnnealingLoop {
 public:
  // Cools from `hot` to `cold` in `share` of the budget that is left now.
  template <class Use = void>  // so that only a program that anneals declares `report`
  AnnealingLoop(Context& context, double hot = kAuto, double cold = 0, double share = 1,
                [[maybe_unused]] Label label = {})
      : context_(context), meter_(context.budget), hot_(std::max(hot, 0.0)), cold_(cold), start_(meter_.used()) {
    static_cast<void>(&internal::kNotesReport<Use>);
    end_ = share < 1 ? start_ + share * meter_.left() : context.budget.size();
    if (hot < 0) finder_.emplace();
#ifndef AHC_BUNDLE
    report_ = PhaseReport::begin<AnnealingReport>(context.report, label);
    if (report_ != nullptr) report_->set_score(0, 0);
    if (kIsDebugBuild && meter_.exhausted()) {
      std::fputs("warning: no time or work is left for this annealing. Give each earlier phase a share below 1\n",
                 stderr);
    }
#endif
  }
  ~AnnealingLoop() {
    end_step();
    end_batch();
#ifndef AHC_BUNDLE
    if (report_ != nullptr) report_->end_batch(temperature_, true);
#endif
  }
  AnnealingLoop(const AnnealingLoop&) = delete;
  AnnealingLoop& operator=(const AnnealingLoop&) = delete;

  // Begins a step; false when the share is spent.
  bool next() {
    if (--steps_left_ < watched_below_) [[unlikely]]
      return begin_watched_step();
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

  // For the report: the kind of this step's move.
  void name_move(const char* name) { move_ = name; }

#ifndef AHC_BUNDLE
  // Null unless the user asks for one.
  AnnealingReport* report() const { return report_; }
#endif

  // Makes this step count as so many more units of work.
  void spend(std::int64_t units) {
    precondition(units >= 0, "Annealing::spend(units) needs units >= 0");
    steps_left_ -= units;
    steps_ -= units;
  }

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
  static constexpr double kFewestTemperatures = 1000;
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

  // The first step of a batch comes here. So does every step, while a report or a HotFinder watches.
  [[gnu::noinline]] bool begin_watched_step() {
    ++steps_left_;
    end_step();
    if (steps_left_ > 0) {
      threshold_ = temperature_ * logarithms_[--steps_left_];
    } else if (!begin_batch()) {
      return false;
    }
    watched_below_ = finder_ || context_.report.is_on ? kLongestBatch : 0;
#ifndef AHC_BUNDLE
    if (report_ != nullptr) report_->begin_step();
#endif
    return true;
  }

  // A step may ask about a bound before it asks about its gain, so only its last question counts.
  void end_step() {
    const double gain = std::exchange(asked_, kNotAsked);
    if (std::exchange(watched_below_, 0) == 0) return;
#ifndef AHC_BUNDLE
    if (report_ != nullptr) {
      report_->end_step(std::exchange(move_, kUnnamed), gain != kNotAsked ? std::optional(gain) : std::nullopt,
                        threshold_, progress_);
    }
#endif
    if (finder_ && gain != kNotAsked) finder_->observe(gain);
  }

  bool begin_batch() {
    end_batch();
    meter_.read();
    const double left = end_ - meter_.used();
    progress_ = left > 0 ? 1 - left / (end_ - start_) : 1;
    if (left <= 0) return false;
    if (steps_ == 0) progress_ = 0;
    if (finder_) end_climb_if_over();
    temperature_ = temperature_at((progress_ - climb_) / (1 - climb_), hot_, cold_);
#ifndef AHC_BUNDLE
    if (report_ != nullptr) report_->end_batch(temperature_, false);
#endif
    const double of_work = std::ceil(std::min(left, (end_ - start_) / kFewestTemperatures));
    batch_ = static_cast<int>(std::min<double>(context_.budget.is_timed() ? meter_.stride() : of_work, kLongestBatch));
    steps_left_ = batch_ - 1;
    logarithms_ = table_of_logarithms() + context_.rng.below(kTableSize);
    // The table lacks the rarest thresholds. The first step stands in for the whole batch's chance of one.
    const double draw = (1 - context_.rng.unit()) / static_cast<double>(batch_);
    threshold_ = temperature_ * (draw < kRarest ? std::log(draw) : logarithms_[steps_left_]);
    return true;
  }

  [[gnu::cold]] void end_climb_if_over() {
    const std::optional<double> hot = finder_->hot_after(steps_, progress_);
    if (!hot) return;
    hot_ = *hot;
    cold_ = 0;
    climb_ = progress_;
    finder_.reset();
#ifndef AHC_BUNDLE
    static thread_local std::int64_t choices = 0;  // a loop may run in every turn
    if (++choices <= 3) std::fprintf(stderr, "annealing chose hot=%.3g cold=0\n", hot_);
#endif
  }

  static constexpr const char* kUnnamed = "unnamed";

  Context& context_;
  Meter meter_;
  double hot_;
  double cold_;
  double temperature_ = hot_;
  double start_;  // in the budget's units, as end_ is
  double end_;
  double progress_ = 0;
  double climb_ = 0;  // the progress at which cooling began
  double threshold_ = 0;
  mutable double asked_ = kNotAsked;
  const char* move_ = kUnnamed;
  const float* logarithms_ = nullptr;
  std::int64_t steps_ = 0;  // before this batch
  std::int64_t batch_ = 0;
  std::int64_t steps_left_ = 0;  // in this batch, after this step
  std::int64_t watched_below_ = 0;
#ifndef AHC_BUNDLE
  AnnealingReport* report_ = nullptr;
#endif
  std::optional<HotFinder> finder_;
};

}  // namespace ahc::search
