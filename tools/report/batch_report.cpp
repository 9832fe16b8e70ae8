#include "report/batch_report.hpp"

#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

// `pair` has an earlier run and then the batch's leader.
std::string against_earlier_run(const Scoreboard& pair, bool was_best) {
  const std::string earlier = printable(pair.runs()[0].run.name);
  const Difference difference(pair.baseline(0), pair.runs()[1].sheet);
  const TableCell verdict = difference.verdict();
  std::string text = fmt::format("\n{} against {}: {}", printable(pair.runs()[1].run.name), earlier,
                                 tinted(verdict.text, verdict.tint, Stream::kOutput));
  if (was_best) text += fmt::format(" ({} {} best)", earlier, pair.is_best(0) ? "is" : "was");
  text += "\n" + (difference.gain().pairs > 0 ? difference.lines() : "");
  for (const std::string& caution : cautions_on_conditions(pair)) text += "  " + caution + "\n";
  return text;
}

std::string worst_cases_line(const BatchOutcome& batch) {
  std::vector<std::string> items;
  for (const auto& [entry, relative] : batch.worst_cases) {
    std::string outcome = with_separators(result_cell(CaseScore(entry.result)).text);
    if (entry.result.score && relative != 1) outcome = "relative " + relative_cell(relative).text;
    items.push_back(fmt::format("{} ({})", printable(entry.input.description()), outcome));
  }
  const std::string of_run =
      batch.board.runs().size() > 1 ? " of " + printable(batch.board.runs()[batch.leader].run.name) : "";
  return items.empty() ? "" : fmt::format("\nWorst cases{}: {}\n", of_run, fmt::join(items, ", "));
}

// Says why, where the verdict above does not.
std::string title_line(const Scoreboard& pair) {
  const Run& run = pair.runs()[1].run;
  const std::string name = printable(run.name);
  const PairedGain gain = pair.paired(1, 0);
  if (!pair.is_best(1)) {
    const bool is_short = pair.is_best(0) && run.counts_for_best && gain.is_clearly_better();
    return is_short ? name + " has too few cases to become best.\n" : "";
  }
  std::string text =
      name +
      (gain.mean > 0 ? " is now best." : " is now best, because it is the latest run with the most accepted cases.");
  if (!cautions_on_conditions(pair).empty())
    text += fmt::format(" If the comparison is unfair, run: ahc edit {} --no-best", run.id);
  return text + "\n";
}

}  // namespace

std::string batch_report(const BatchOutcome& batch) {
  const auto& [previous, best] = std::tie(batch.with_previous, batch.with_best);
  std::string text = score_report(batch.board, batch.leader, TableFormat::kTable);
  if (previous && (!best || previous->runs()[0].run.id != best->runs()[0].run.id))
    text += against_earlier_run(*previous, /*was_best=*/false);
  if (best) text += against_earlier_run(*best, /*was_best=*/true);
  return text + worst_cases_line(batch) + (best ? title_line(*best) : "");
}

}  // namespace ahc
