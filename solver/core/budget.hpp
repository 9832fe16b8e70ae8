// When a search must stop: at a deadline, or after a count of work. Under a count of work the clock is never read,
// so a run repeats bit for bit. Each search says what its unit of work is.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/timer.hpp"

namespace ahc {

class Budget {
 public:
  static Budget of_work(std::int64_t units) { return {false, 0, static_cast<double>(units)}; }

  static Budget of_seconds(double seconds) { return {true, elapsed_seconds(), seconds}; }

  // What is left of a judge's limit on the whole process. The fixed margin is for loading and exiting, and for a few
  // of the scheduler's time slices on a busy machine. The share is for the last step and the answer of a long search.
  static Budget within_time_limit(double limit_seconds) {
    constexpr double kFixedMargin = 0.017;
    constexpr double kMarginShare = 0.02;
    constexpr double kLargestShare = 0.4;  // a limit of a few milliseconds still leaves time to search
    const double margin = std::min(kFixedMargin + kMarginShare * limit_seconds, kLargestShare * limit_seconds);
    return of_seconds(limit_seconds - margin - elapsed_seconds());
  }

  bool is_timed() const { return is_timed_; }

  void spend(std::int64_t units = 1) { work_done_ += units; }
  std::int64_t work_done() const { return work_done_; }

  // In seconds if timed, else in units of work. All but size() read the clock of a timed budget.
  double size() const { return size_; }
  double used() const { return is_timed_ ? elapsed_seconds() - start_ : static_cast<double>(work_done_); }
  double left() const { return std::max(0.0, size_ - used()); }
  bool exhausted() const { return used() >= size_; }

  // From 0 at the start to 1 when exhausted.
  double progress() const { return size_ > 0 ? std::min(1.0, used() / size_) : 1.0; }

  // Hands `share` of what is left to one phase or turn. Work handed over counts as spent here.
  Budget split(double share) {
    if (is_timed_) return of_seconds(left() * share);
    const auto units = static_cast<std::int64_t>(left() * share);
    spend(units);
    return of_work(units);
  }

 private:
  Budget(bool is_timed, double start, double size) : is_timed_(is_timed), start_(start), size_(std::max(0.0, size)) {}

  bool is_timed_;
  double start_;
  double size_;
  std::int64_t work_done_ = 0;
};

}  // namespace ahc
