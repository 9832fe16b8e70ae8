#include "report/case_tables.hpp"

#include <algorithm>
#include <unordered_map>

#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "support/format.hpp"

namespace ahc {

Table case_table(const std::vector<CaseResult>& cases, const Yardstick& yardstick) {
  constexpr auto kText = TableColumn::Kind::kText;
  constexpr auto kNumber = TableColumn::Kind::kNumber;
  Table table{{{"case"},
               {"verdict", kText},
               {"score"},
               {"ms"},
               {"CPU ms", kNumber, 2},
               {"MiB", kNumber, 1},
               {"relative"},
               {"notes", kText}}};
  for (const CaseResult& entry : cases) {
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
         relative_cell(yardstick.relative(entry)),
         prose_cell(notes)});
  }
  return table;
}

Table per_case_table(const Store& store, const Scoreboard& board, std::size_t baseline) {
  const auto add_run = [&store, &board, against = board.baseline(baseline)](const RunScores& run, const RowSink& sink) {
    std::unordered_map<std::int64_t, std::string> labels;
    for (const Slot& slot : store.plan(run.run.id)) labels[slot.position] = slot.input.label();
    std::vector<CaseGain> gains = against.gains_of(run.sheet);
    std::ranges::stable_sort(gains, std::greater{}, &CaseGain::gain);
    for (const CaseGain& pair : gains) {
      constexpr double kWholeNumbers = 100;
      const Difference difference({.mean = pair.gain}, board.metric(), board.objective());
      const std::string text = difference.mean_text(board.metric() == Metric::kAbsolute ? kWholeNumbers : pair.gain);
      sink({labels[pair.ours->position],
            run.run.name,
            result_cell(*pair.ours),
            result_cell(*pair.theirs),
            {text, difference.mean(), pair.gain < 0 ? Tint::kBad : Tint::kNone}});
    }
  };
  return {.columns = {{"case"}, {"run", TableColumn::Kind::kText}, {"score"}, {"baseline"}, {"difference"}},
          .make_rows = [&board, baseline, add_run](const RowSink& sink) {
            for (std::size_t run = 0; run < board.runs().size(); ++run) {
              if (run != baseline) add_run(board.runs()[run], sink);
            }
          }};
}

}  // namespace ahc
