#include "report/score_table.hpp"

#include <set>

#include "report/difference.hpp"
#include "report/score_data.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

constexpr auto kTextColumn = TableColumn::Kind::kText;
constexpr auto kNumberColumn = TableColumn::Kind::kNumber;

// Each run's value as `text(summary, decimals)`, with the fewest decimals that show every difference there is.
template <class ToText>
std::vector<std::string> distinguishing_texts(const Scoreboard& board, Metric metric, ToText text) {
  // Equal ranks can differ by the rounding of each case's, which more decimals would show.
  const int most_decimals = metric == Metric::kRank ? 4 : 7;
  const auto texts_with = [&](int decimals) {
    std::vector<std::string> texts;
    texts.reserve(board.runs().size());
    for (std::size_t run = 0; run < board.runs().size(); ++run) texts.push_back(text(board.summary(run), decimals));
    return texts;
  };
  const auto distinct = [](const std::vector<std::string>& texts) {
    return std::set(texts.begin(), texts.end()).size();
  };
  const std::size_t all_there_are = distinct(texts_with(most_decimals));
  int decimals = metric == Metric::kLog ? 4 : 2;
  while (distinct(texts_with(decimals)) < all_there_are && decimals < most_decimals) ++decimals;
  return texts_with(decimals);
}

std::vector<std::string> mean_texts(const Scoreboard& board, Metric metric) {
  return distinguishing_texts(board, metric, [&](const RunSummary& row, int decimals) -> std::string {
    if (!row.by(metric)) return "-";
    if (metric == Metric::kAbsolute) return with_separators(exact_quotient(*row.total, row.counted, decimals));
    if (metric == Metric::kLog) return fmt::format("{:.{}f}", *row.log, decimals);
    return fmt::format("{:.{}f}%", 100 * *row.by(metric), decimals);
  });
}

std::string whole_text(std::optional<WideScore> value) { return value ? with_separators(exact_quotient(*value)) : "-"; }

std::string milliseconds_text(double ms) { return fmt::format("{:.{}f}", ms, ms < 100 ? 1 : 0); }

std::string rows_as_json(const Table& table) {
  nlohmann::json rows = nlohmann::json::array();
  for (const auto& cells : table.rows) {
    nlohmann::json& row = rows.emplace_back();
    for (std::size_t column = 0; column < cells.size(); ++column)
      row[table.columns[column].title] = cells[column].plain;
  }
  return json_line({{"rows", rows}}) + "\n";
}

}  // namespace

Table summary_table(const Scoreboard& board) {
  const Metric metric = board.metric();
  const Metric extra = metric == Metric::kLog ? Metric::kLog : Metric::kRank;
  Table table{{{"run", kTextColumn},
               {"cases", kNumberColumn, 2},
               {"total", kNumberColumn, 4},
               {"mean"},
               {"min", kNumberColumn, 5},
               {"relative"},
               {kMetricNames[extra], kNumberColumn, extra == metric ? 0 : 8},
               {"wins", kNumberColumn, 3},
               {"failures"},
               {"mean ms", kNumberColumn, 6},
               {"max ms", kNumberColumn, 1},
               {"MiB", kNumberColumn, 7}}};
  constexpr int kAfterMinimum = 5;
  const bool shows_maximum = board.objective() == Objective::kMinimise;  // there it is the worst case
  if (shows_maximum) table.columns.insert(table.columns.begin() + kAfterMinimum, {"max", kNumberColumn, 5});
  const auto means = mean_texts(board, Metric::kAbsolute);
  const auto relatives = mean_texts(board, Metric::kRelative);
  const auto extras = mean_texts(board, extra);
  for (const std::size_t index : board.best_first()) {
    const RunSummary& row = board.summary(index);
    table.rows.push_back({board.runs()[index].run.name,
                          std::to_string(row.cases),
                          whole_text(row.total),
                          means[index],
                          whole_text(row.minimum),
                          relatives[index],
                          extras[index],
                          std::to_string(row.wins),
                          {std::to_string(row.failures), row.failures > 0 ? Tint::kBad : Tint::kNone},
                          milliseconds_text(row.mean_ms),
                          milliseconds_text(row.slowest_ms),
                          fmt::format("{:.1f}", static_cast<double>(row.peak_kib) / 1024)});
    if (shows_maximum) table.rows.back().insert(table.rows.back().begin() + kAfterMinimum, whole_text(row.maximum));
  }
  return table;
}

Table difference_table(const Scoreboard& board, std::size_t baseline) {
  const Metric metric = board.metric();
  Table table{{{"against " + board.runs()[baseline].run.name, kTextColumn},
               {"shared", kNumberColumn, 1},
               {metric == Metric::kAbsolute ? "difference" : kMetricNames[metric] + " difference"},
               {"95% interval"},
               {"win-tie-loss", kNumberColumn, 2},
               {"verdict", kTextColumn}}};
  for (const std::size_t index : board.best_first()) {
    if (index == baseline) continue;
    const Difference difference(board, index, baseline);
    const PairedGain& gain = difference.gain();
    table.rows.push_back({board.runs()[index].run.name, std::to_string(gain.pairs),
                          gain.pairs > 0 ? difference.mean_text() : "-", difference.interval_text(),
                          fmt::format("{}-{}-{}", gain.wins, gain.ties, gain.losses), difference.verdict()});
  }
  return table;
}

std::string render(const Table& table, TableFormat format) {
  if (format == TableFormat::kJson) return rows_as_json(table);
  if (format == TableFormat::kCsv) return to_csv(table);
  return format == TableFormat::kMarkdown ? to_markdown(table) : to_aligned_text(table);
}

std::string score_report(const Scoreboard& board, std::size_t baseline, TableFormat format) {
  if (format == TableFormat::kJson) return scores_as_json(board, baseline);
  if (format == TableFormat::kCsv) return scores_as_csv(board, baseline);
  std::string text = render(summary_table(board), format);
  if (board.runs().size() > 1) text += "\n" + render(difference_table(board, baseline), format);
  const char* separator = "\n";
  for (const std::string& caution : comparison_cautions(board)) {
    text += std::exchange(separator, "") +
            (format == TableFormat::kMarkdown ? markdown_text(caution) : printable(caution)) + "\n";
  }
  return text;
}

std::string batch_report(const BatchOutcome& batch) {
  std::string text = score_report(batch.board, batch.leader, TableFormat::kTable);
  if (!batch.with_previous) return text;
  const std::vector<RunResults>& runs = batch.with_previous->runs();
  const Difference difference(*batch.with_previous, 1, 0);
  const TableCell verdict = difference.verdict();
  text += fmt::format("\n{} against {}: {}\n", printable(runs[1].run.name), printable(runs[0].run.name),
                      tinted(verdict.text, verdict.tint, Stream::kOutput));
  return difference.gain().pairs > 0 ? text + difference.lines() : text;
}

std::string worth_text(Metric metric, std::optional<double> worth) {
  if (!worth) return "-";
  if (is_percentage(metric)) return fmt::format("{:.3f}%", 100 * *worth);
  return with_separators(fmt::format("{:.{}f}", *worth, metric == Metric::kLog ? 5 : 2));
}

TableCell result_cell(const Result& result) {
  if (result.score) return std::to_string(*result.score);
  return {kVerdictNames[result.verdict], result.verdict == Verdict::kAccepted ? Tint::kNone : Tint::kBad};
}

}  // namespace ahc
