// A Scoreboard in words and tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "stats/scoreboard.hpp"
#include "support/table.hpp"

namespace ahc::cli {

enum class TableFormat : std::uint8_t { kTable, kMarkdown, kCsv, kJson };
inline constexpr EnumNames<TableFormat, 4> kTableFormatNames{"format", {"table", "md", "csv", "json"}};

// A row for each run, best first; in the second, but for the baseline.
Table summary_table(const Scoreboard& board);
Table difference_table(const Scoreboard& board, std::size_t baseline);

// JSON is an object whose `rows` have the columns' titles as keys.
std::string render(const Table& table, TableFormat format);

// A row for each run, best first, then each run against the baseline, then the cautions.
std::string score_report(const Scoreboard& board, std::size_t baseline, TableFormat format);

// new against old: +120 (95% interval +80 to +160) on 100 shared cases, 70 wins, 5 ties, 25 losses: better.
std::string comparison_sentence(const Scoreboard& board, std::size_t run, std::size_t baseline);

// A mean or a difference in the metric's own unit and direction.
std::string worth_text(Metric metric, std::optional<double> worth);
std::string gain_text(Metric metric, Objective objective, double gain, double scale);
std::string interval_text(Metric metric, Objective objective, const Interval& gains);

// The score, or else the verdict.
TableCell result_cell(const Result& result);

}  // namespace ahc::cli
