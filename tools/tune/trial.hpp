// One set of parameters, and how it did on the study's cases.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "store/records.hpp"

namespace ahc {

struct Trial {
  std::size_t number = 0;  // 0 is the defaults
  KeyValues parameters{};
  std::vector<std::optional<Result>> results{};  // by case; a pruned trial lacks some
  double gain = 0;  // over the defaults: that of the trial it raced, plus its mean gain over that one

  std::size_t cases_run() const { return results.size() - std::ranges::count_if(results, is_missing); }
  bool is_pruned() const { return std::ranges::any_of(results, is_missing); }
  std::size_t failures() const {
    return std::ranges::count_if(results, [](const auto& result) { return result && result->is_failure(); });
  }

 private:
  static bool is_missing(const std::optional<Result>& result) { return !result; }
};

}  // namespace ahc
