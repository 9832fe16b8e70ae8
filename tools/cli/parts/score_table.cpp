#include "cli/parts/score_table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/parts/score_data.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc::cli {
namespace {

constexpr auto kTextColumn = TableColumn::Kind::kText;
constexpr auto kNumberColumn = TableColumn::Kind::kNumber;

bool is_percentage(Metric metric) { return metric == Metric::kRelative || metric == Metric::kRank; }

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

double precision_scale(const PairedGain& gain) {
  return gain.interval ? std::max(std::abs(gain.interval->low), std::abs(gain.interval->high)) : gain.mean;
}

Tint tint_of(const PairedGain& gain) {
  if (gain.is_clearly_better()) return Tint::kGood;
  return gain.is_clearly_worse() ? Tint::kBad : Tint::kNone;
}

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
    const PairedGain gain = board.paired(index, baseline);
    table.rows.push_back({board.runs()[index].run.name,
                          std::to_string(gain.pairs),
                          gain.pairs > 0 ? gain_text(metric, board.objective(), gain.mean, precision_scale(gain)) : "-",
                          gain.interval ? interval_text(metric, board.objective(), *gain.interval) : "-",
                          fmt::format("{}-{}-{}", gain.wins, gain.ties, gain.losses),
                          {gain.verdict(), tint_of(gain)}});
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

std::string comparison_sentence(const Scoreboard& board, std::size_t run, std::size_t baseline) {
  const PairedGain gain = board.paired(run, baseline);
  const Metric metric = board.metric();
  std::string text =
      printable(fmt::format("{} against {}: ", board.runs()[run].run.name, board.runs()[baseline].run.name)) +
      tinted(gain.verdict(), tint_of(gain), Stream::kOutput);
  if (gain.pairs == 0) return "\n" + text + "\n";
  text += fmt::format("\n  {} {} a case", gain_text(metric, board.objective(), gain.mean, precision_scale(gain)),
                      metric == Metric::kAbsolute ? "points" : kMetricNames[metric] + " score");
  if (gain.interval) text += fmt::format(", 95% interval {}", interval_text(metric, board.objective(), *gain.interval));
  return fmt::format("\n{}\n  {} wins, {} ties, {} losses on {} shared cases\n", text, gain.wins, gain.ties,
                     gain.losses, gain.pairs);
}

std::string worth_text(Metric metric, std::optional<double> worth) {
  if (!worth) return "-";
  if (is_percentage(metric)) return fmt::format("{:.3f}%", 100 * *worth);
  return with_separators(fmt::format("{:.{}f}", *worth, metric == Metric::kLog ? 5 : 2));
}

std::string gain_text(Metric metric, Objective objective, double gain, double scale) {
  if (is_percentage(metric)) return signed_text(100 * gain, 100 * scale) + "%";
  return signed_text(direction_of(metric, objective) * gain, scale);
}

std::string interval_text(Metric metric, Objective objective, const Interval& gains) {
  const double scale = std::max(std::abs(gains.low), std::abs(gains.high));
  const bool is_flipped = direction_of(metric, objective) < 0;
  return gain_text(metric, objective, is_flipped ? gains.high : gains.low, scale) + " to " +
         gain_text(metric, objective, is_flipped ? gains.low : gains.high, scale);
}

TableCell result_cell(const Result& result) {
  if (result.score) return std::to_string(*result.score);
  return {kVerdictNames[result.verdict], result.verdict == Verdict::kAccepted ? Tint::kNone : Tint::kBad};
}

}  // namespace ahc::cli
