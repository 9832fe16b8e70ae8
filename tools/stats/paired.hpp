// The mean of paired gains and its confidence interval, by Student's t. For a sample whose size was fixed beforehand.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace ahc {

struct Interval {
  double low = 0;
  double high = 0;
};

inline constexpr const char* kNoClearDifference = "no clear difference";

struct PairedGain {
  std::size_t pairs = 0;
  std::size_t wins = 0;
  std::size_t ties = 0;
  std::size_t losses = 0;
  double mean = 0;
  std::optional<Interval> interval{};  // needs two pairs
  std::size_t new_failures = 0;        // on cases that the other side solved
  std::size_t fixed_failures = 0;      // the other side's, on cases that this one solved

  bool is_clearly_better() const { return interval && interval->low > 0; }
  bool is_clearly_worse() const { return interval && interval->high < 0; }

  // "better", "worse", "no clear difference" and so on.
  std::string verdict() const;
};

inline constexpr double kUsualConfidence = 0.95;

PairedGain paired_gain(std::span<const double> gains, double confidence = kUsualConfidence);

}  // namespace ahc
