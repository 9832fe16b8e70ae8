#include "report/summaries.hpp"

#include "report/difference.hpp"
#include "report/run_text.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// `pair` has an earlier run and then the batch's leader.
std::string against_earlier_run(const Scoreboard& pair, const TitleNews* title = nullptr) {
  const std::string earlier = printable(pair.runs()[0].run.name);
  const Difference difference(pair.baseline(0), pair.runs()[1].sheet);
  const TableCell verdict = difference.verdict();
  std::string text = fmt::format("\n{} against {}: {}", printable(pair.runs()[1].run.name), earlier,
                                 tinted(verdict.text, verdict.tint, Stream::kOutput));
  if (title != nullptr) {
    const bool still_holds =
        title->holder && title->holder->solver_id == pair.runs()[0].run.solver_id && !pair.is_best(1);
    text += fmt::format(" ({} {} best)", earlier, still_holds ? "is" : "was");
  }
  text += "\n" + (difference.gain().pairs > 0 ? difference.lines() : "");
  for (const std::string& caution : cautions_on_conditions(pair)) text += "  " + caution + "\n";
  return text;
}

std::string worst_cases_line(const BatchOutcome& batch) {
  std::vector<std::string> items;
  for (const auto& [entry, relative] : batch.worst_cases) {
    std::string outcome = with_separators(result_cell(CaseScore(entry.result)).text);
    if (relative) outcome = "relative " + relative_cell(relative).text;
    items.push_back(fmt::format("{} ({})", printable(entry.input.description()), outcome));
  }
  const std::string of_run =
      batch.board.runs().size() > 1 ? " of " + printable(batch.board.runs()[batch.leader].run.name) : "";
  return items.empty() ? "" : fmt::format("\nWorst cases{}: {}\n", of_run, fmt::join(items, ", "));
}

std::string time_lines(const BatchOutcome& batch) {
  const auto& [median, percentile_99, slowest, split] = batch.times;
  if (slowest.empty()) return "";
  const Run& run = batch.board.runs()[batch.leader].run;
  const std::string of_run = batch.board.runs().size() > 1 ? " of " + printable(run.name) : "";
  const auto items = mapped(slowest, [](const CaseResult& entry) {
    return fmt::format("{} ({:.0f} ms)", printable(entry.input.description()), entry.result.usage.judged_ms());
  });
  std::string text =
      fmt::format("Time{}: median {:.0f} ms, 99th percentile {:.0f} ms, maximum {:.0f} ms\nSlowest: {}\n", of_run,
                  median, percentile_99, slowest.front().result.usage.judged_ms(), fmt::join(items, ", "));
  if (split)
    text += fmt::format("Time by {0}: {2:.0f} ms up to {0} = {1}, and {3:.0f} ms above\n", printable(split->feature),
                        split->edge, split->means[0], split->means[1]);
  const RunSummary& summary = batch.board.summary(batch.leader);
  if (summary.failures + summary.late > 0 || !is_as_strict_as_the_judge(run.conditions)) return text;
  return text + fmt::format("No failure in {}{}. In a system test of 2,000, up to {} could still fail (95%).\n",
                            counted(summary.cases, "case"), of_run, failures_not_ruled_out(summary.cases));
}

// Says who holds the title, where the verdict above does not.
std::string title_line(const BatchOutcome& batch) {
  const TitleNews& news = batch.title;
  if (!news.holder) return "";
  if (news.is_withheld) return why_title_is_withheld(*news.holder) + "\n";
  const Run& holder = *news.holder;
  if (news.former && news.former->solver_id != holder.solver_id) {
    if (relevance_of(*news.former) >= relevance_of(holder) || have_same_conditions(*news.former, holder))
      return holder.name + " is now best.\n";
    return fmt::format("{} is now best, because {} was an experiment. To compare them, run: {}\n", holder.name,
                       news.former->name, settling_command({*news.former}, holder, news.options));
  }
  if (news.former && news.former->id != holder.id)
    return fmt::format("{} is now best. It has the same solver as {}.\n", holder.name, news.former->name);
  if (!news.leader_may_be_better) return "";
  const Run& leader = batch.board.runs()[batch.leader].run;
  std::string reason = "has too few cases in common with best";
  if (!batch.board.summary(batch.leader).unscored.empty()) {
    reason = "has cases that could not be scored";
  } else if (relevance_of(leader) < relevance_of(holder)) {
    reason = "is an experiment";
  } else if (!have_same_conditions(leader, holder)) {
    reason = "has other conditions than best";
  }
  return fmt::format("{} {}, so it does not become best. To compare them, run: {}\n", leader.name, reason,
                     settling_command({leader}, holder, news.options));
}

}  // namespace

std::string batch_report(const BatchOutcome& batch, const DataColumns& data) {
  const auto& [previous, best] = std::tie(batch.with_previous, batch.with_best);
  std::string text = score_report(batch.board, batch.leader, TableFormat::kTable, data);
  if (previous && (!best || previous->runs()[0].run.id != best->runs()[0].run.id))
    text += against_earlier_run(*previous);
  if (best) text += against_earlier_run(*best, &batch.title);
  text += worst_cases_line(batch) + time_lines(batch) + printable(title_line(batch), "\n");
  for (const SpeedSweep& sweep : speed_sweeps(batch.board))
    text += printable(sweep_sentence(batch.board, sweep)) + "\n";
  return text;
}

std::string batch_as_json(const BatchOutcome& batch) {
  const auto against = [](const std::optional<Scoreboard>& pair) {
    nlohmann::json fields = pair ? difference_as_json(pair->baseline(0), pair->runs()[1].sheet) : nlohmann::json();
    if (pair) fields["run"] = pair->runs()[0].run.name;
    return fields;
  };
  const std::optional<Run>& holder = batch.title.holder;
  nlohmann::json times{{"median_ms", batch.times.median}, {"percentile_99_ms", batch.times.percentile_99}};
  for (const CaseResult& entry : batch.times.slowest)
    times["slowest"].push_back(
        {{"seed", or_null(entry.input.seed)}, {"file", entry.input.file}, {"ms", entry.result.usage.judged_ms()}});
  nlohmann::json doublings = nlohmann::json::object();
  for (const SpeedSweep& sweep : speed_sweeps(batch.board))
    if (!sweep.seems_ignored)
      doublings[batch.board.runs()[sweep.points.front().run].run.name] =
          Difference(sweep.doubling, Metric::kRelative, {}).fields();
  return scores_as_json(batch.board, batch.leader,
                        {{"best", holder && !batch.title.is_withheld ? nlohmann::json(holder->name) : nlohmann::json()},
                         {"against_previous", against(batch.with_previous)},
                         {"against_best", against(batch.with_best)},
                         {"times", times},
                         {"twice_the_speed", doublings},
                         {"measured_before", batch.measured_before}});
}

std::string default_batch_report(const BatchOutcome& batch, const DataColumns& data) {
  const auto& [former, holder] = std::tie(batch.title.former, batch.title.holder);
  const bool has_lost = former && holder && former->solver_id != holder->solver_id;
  return score_report(batch.board, 0, TableFormat::kTable, data) +
         (has_lost ? printable("With these cases, " + holder->name + " has the better mean, so it is best.") + "\n"
                   : "");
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
  const std::string& challenger = duel.score.challenger() == Side::kFirst ? first : second;
  if (duel.end == DuelEnd::kNewFailure) cautions += challenger + " has a new failure, so it is rejected.\n";
  if (duel.end == DuelEnd::kMargin) cautions += "Any gain of " + challenger + " is clearly below the margin.\n";
  return cautions + fmt::format("{} after {}.\n{} against {}:\n{}{}\n",
                                winner ? (winner == Side::kFirst ? first : second) + " wins" : "No winner",
                                counted(gain.pairs, "pair"), first, second, difference(observed).lines(),
                                gain.interval ? "The true difference can still be from " +
                                                    difference(gain).interval_text() + " (95%)."
                                              : "That is too few pairs to estimate the true difference.");
}

nlohmann::json duel_as_json(const DuelOutcome& duel) {
  const Difference difference(duel.score.gain(), duel.metric, duel.runs[0].objective);
  nlohmann::json fields = difference.fields();
  fields.update({{"winner", nullptr},
                 {"pairs", difference.gain().pairs},
                 {"ended_by", kDuelEndNames[duel.end]},
                 {"late", duel.late},
                 {"change", duel.score.challenger() == Side::kFirst ? "first" : "second"},
                 {"first", duel.runs[0].name},
                 {"second", duel.runs[1].name},
                 {"metric", kMetricNames[duel.metric]}});
  if (const auto winner = duel.score.winner()) fields["winner"] = winner == Side::kFirst ? "first" : "second";
  return fields;
}

}  // namespace ahc
