#include "report/batch_report.hpp"

#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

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

std::string duel_as_text(const DuelOutcome& duel) {
  const auto difference = [&](const PairedGain& gain) { return Difference(gain, duel.metric, duel.runs[0].objective); };
  const PairedGain gain = duel.score.gain();
  PairedGain observed = gain;
  observed.interval.reset();
  const std::string& first = duel.runs[0].name;
  const std::string& second = duel.runs[1].name;
  const std::optional<Side> winner = duel.score.winner();
  std::string cautions;
  for (const std::string& note : difference(gain).failure_notes(first, second)) cautions += note + "\n";
  for (std::size_t side = 0; side < duel.late.size(); ++side) {
    if (duel.late[side] > 0) cautions += late_cases_caution(duel.runs[side].name, duel.late[side]) + "\n";
  }
  return cautions + fmt::format("{} after {} pairs.\n{} against {}:\n{}{}\n",
                                winner ? (winner == Side::kFirst ? first : second) + " wins" : "No winner", gain.pairs,
                                first, second, difference(observed).lines(),
                                gain.interval ? "The true difference can still be from " +
                                                    difference(gain).interval_text() + " (95%)."
                                              : "That is too few pairs to estimate the true difference.");
}

std::string duel_as_json(const DuelOutcome& duel) {
  const Difference difference(duel.score.gain(), duel.metric, duel.runs[0].objective);
  nlohmann::json fields = difference.fields();
  fields.update({{"winner", nullptr},
                 {"pairs", difference.gain().pairs},
                 {"late", duel.late},
                 {"first", duel.runs[0].name},
                 {"second", duel.runs[1].name},
                 {"metric", kMetricNames[duel.metric]}});
  if (const auto winner = duel.score.winner()) fields["winner"] = winner == Side::kFirst ? "first" : "second";
  return json_line(fields) + "\n";
}

}  // namespace ahc
