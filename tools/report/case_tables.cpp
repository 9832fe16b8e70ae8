#include "report/case_tables.hpp"

#include <algorithm>

#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

TableCell gain_cell(const Scoreboard& board, double gain, double scale, Tint tint = Tint::kNone) {
  const Difference difference({.mean = gain}, board.metric(), board.objective());
  return {difference.mean_text(scale), difference.mean(), tint};
}

}  // namespace

Table case_table(const RunResults& results) {
  constexpr auto kText = TableColumn::Kind::kText;
  constexpr auto kNumber = TableColumn::Kind::kNumber;
  Table table{
      {{"case"}, {"verdict", kText}, {"score"}, {"ms"}, {"CPU ms", kNumber, 2}, {"MiB", kNumber, 1}, {"notes", kText}}};
  for (const CaseResult& entry : results.cases) {
    const Result& result = entry.result;
    std::string notes = result.message;
    for (const auto& [name, value] : result.reported) notes += (notes.empty() ? "" : " ") + name + "=" + value;
    if (!result.host.empty()) notes += (notes.empty() ? "on " : " on ") + result.host;
    table.rows.push_back(
        {entry.input.label(),
         {kVerdictNames[result.verdict], result.verdict == Verdict::kAccepted ? Tint::kNone : Tint::kBad},
         result.score ? std::to_string(*result.score) : "-",
         fmt::format("{:.1f}", result.usage.wall_ms),
         fmt::format("{:.1f}", result.usage.cpu_ms),
         fmt::format("{:.1f}", static_cast<double>(result.usage.peak_kib) / 1024),
         notes});
  }
  return table;
}

Table per_case_table(const Scoreboard& board, std::size_t baseline) {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"case"}, {"run", kText}, {"score"}, {"baseline"}, {"difference"}}};
  for (std::size_t run = 0; run < board.runs().size(); ++run) {
    if (run == baseline) continue;
    std::vector<CaseGain> gains = board.gains(run, baseline);
    std::sort(gains.begin(), gains.end(), [](const CaseGain& a, const CaseGain& b) {
      return std::pair(b.gain, a.ours->position) < std::pair(a.gain, b.ours->position);
    });
    for (const CaseGain& pair : gains) {
      constexpr double kWholeNumbers = 100;
      const double scale = board.metric() == Metric::kAbsolute ? kWholeNumbers : pair.gain;
      table.rows.push_back({pair.ours->input.label(), board.runs()[run].run.name, result_cell(pair.ours->result),
                            result_cell(pair.theirs->result),
                            gain_cell(board, pair.gain, scale, pair.gain < 0 ? Tint::kBad : Tint::kNone)});
    }
  }
  return table;
}

Table group_table(const std::vector<CaseGroup>& groups, const std::string& name, std::size_t baseline, Metric metric) {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{name, kText},
               {"run", kText},
               {"cases"},
               {metric == Metric::kAbsolute ? "mean" : kMetricNames[metric]},
               {"failures"},
               {"difference"},
               {"verdict", kText}}};
  for (const auto& [label, board] : groups) {
    for (const std::size_t run : board.best_first()) {
      const RunSummary& row = board.summary(run);
      if (row.cases == 0) continue;
      const PairedGain gain = board.paired(run, baseline);
      const bool has_difference = run != baseline && gain.pairs > 0;
      table.rows.push_back({label, board.runs()[run].run.name, std::to_string(row.cases),
                            TableCell(worth_text(metric, row.by(metric)), row.by(metric)), std::to_string(row.failures),
                            has_difference ? gain_cell(board, gain.mean, gain.mean) : "",
                            run == baseline ? "baseline" : gain.verdict()});
    }
  }
  return table;
}

}  // namespace ahc
