// A Scoreboard in words and tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "batch/batch.hpp"
#include "stats/scoreboard.hpp"
#include "support/table.hpp"

namespace ahc {

enum class TableFormat : std::uint8_t { kTable, kMarkdown, kCsv, kJson };
inline constexpr EnumNames<TableFormat, 4> kTableFormatNames{"format", {"table", "md", "csv", "json"}};

// A row for each run, best first; in the second, but for the baseline.
Table summary_table(const Scoreboard& board);
Table difference_table(const Scoreboard& board, std::size_t baseline);

// JSON is an object whose `rows` have the columns' titles as keys.
std::string render(const Table& table, TableFormat format);

// A row for each run, best first, then each run against the baseline, then the cautions.
std::string score_report(const Scoreboard& board, std::size_t baseline, TableFormat format);

// The batch's runs, then their leader against the run before them.
std::string batch_report(const BatchOutcome& batch);

// A mean in the metric's own unit.
std::string worth_text(Metric metric, std::optional<double> worth);

// The score, or else the verdict.
TableCell result_cell(const Result& result);

}  // namespace ahc
