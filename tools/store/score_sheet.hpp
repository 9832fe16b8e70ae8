// What tables need of a run, at 24 bytes a case. The database keeps each sheet ready, for long histories.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/records.hpp"

namespace ahc {

// One judged result. Its bytes are stored as they are, so a change here needs a migration that empties score_sheets.
struct CaseScore {
  explicit CaseScore(const Result& result = {}, const Slot& slot = {});

  CaseId id;
  Score points;
  std::uint32_t position;
  std::uint16_t host;  // a hash of its name
  Verdict verdict;
  bool has_score;

  bool is_failure() const { return verdict != Verdict::kAccepted; }
};

// The mean of the values that are there.
struct Mean {
  double sum = 0;
  std::size_t count = 0;

  void add(std::optional<double> value) {
    sum += value.value_or(0);
    count += value.has_value();
  }

  std::optional<double> value() const {
    if (count == 0) return std::nullopt;
    return sum / static_cast<double>(count);
  }
};

struct SheetTotals {
  std::size_t internal_errors = 0;
  std::size_t late = 0;  // accepted, but only within the time allowance
  Mean wall_ms{};
  double slowest_ms = 0;
  std::int64_t peak_kib = 0;
  std::map<std::string, Mean> reported{};  // of the values that are numbers
};

struct ScoreSheet {
  std::vector<CaseScore> cases{};  // in the plan's order
  SheetTotals totals{};

  void add(const CaseResult& entry, const Limits& limits);
  std::size_t accepted() const;
};

struct RunScores {
  Run run;
  ScoreSheet sheet{};
};

}  // namespace ahc
