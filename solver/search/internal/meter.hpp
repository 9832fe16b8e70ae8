// Charges work to a Budget, and reads the clock only about every 50 microseconds, however long a unit of work takes.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/budget.hpp"

namespace ahc::search {

class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(&budget), used_(budget.used()), next_reading_(budget.work_done() + 1) {}

  void spend(std::int64_t units = 1) {
    budget_->spend(units);
    if (budget_->work_done() >= next_reading_) read();
  }

  bool is_timed() const { return budget_->is_timed(); }

  // As the Budget's, at the last reading. A count of work is always up to date.
  double used() const { return used_; }
  double left() const { return std::max(0.0, budget_->size() - used_); }
  bool exhausted() const { return used_ >= budget_->size(); }
  double progress() const { return exhausted() ? 1 : used_ / budget_->size(); }

  // The units of work from one reading of the clock to the next.
  std::int64_t stride() const { return stride_; }

  // Takes a reading, and forgets the pace: the next units may be much slower.
  void change_pace() {
    read();
    stride_ = 1;
    next_reading_ = budget_->work_done() + 1;
  }

  // Takes a reading now.
  [[gnu::noinline]] void read() {
    constexpr double kSecondsBetweenReadings = 50e-6;
    constexpr std::int64_t kLongestStride = 1024;
    const double before = used_;
    used_ = budget_->used();
    if (!budget_->is_timed()) return;
    const double strides_wanted = (used_ - before) / kSecondsBetweenReadings;
    stride_ = strides_wanted < 1 ? std::min(2 * stride_, kLongestStride)
                                 : 1 + static_cast<std::int64_t>(static_cast<double>(stride_ - 1) / strides_wanted);
    next_reading_ = budget_->work_done() + stride_;
  }

 private:
  Budget* budget_;
  double used_;
  std::int64_t next_reading_;
  std::int64_t stride_ = 1;
};

}  // namespace ahc::search
