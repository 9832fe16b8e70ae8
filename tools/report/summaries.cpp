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

std::string failure_text(const CaseRef& input, const Result& result) {
  return fmt::format("{} on {}: {}", kVerdictNames[result.verdict], input.description(), result.message);
}

std::string first_failure_of(const Trial& trial, const std::vector<CaseRef>& cases) {
  const auto failed =
      std::ranges::find_if(trial.results, [](const auto& result) { return result && result->is_failure(); });
  if (failed == trial.results.end()) return "";
  return fmt::format("  [{} failed; {}]", trial.failures(),
                     failure_text(cases[failed - trial.results.begin()], **failed));
}

std::string gain_over_defaults(const Tuning& tuning, const Trial& trial) {
  return Difference({.mean = trial.gain}, tuning.metric, tuning.objective).mean_text();
}

std::string check_text(const Tuning& tuning, const FreshCheck& check) {
  const PairedGain& gain = check.gain;
  std::string text = fmt::format("Against the defaults on {} fresh cases:\n", gain.pairs);
  if (check.failures + check.failures_of_defaults > 0) {
    text +=
        fmt::format("It failed {} of them, and the defaults failed {}.\n", check.failures, check.failures_of_defaults);
  }
  if (const auto& first = check.first_failure) text += "  " + failure_text(first->input, first->result) + "\n";
  if (check.late > 0) text += late_cases_caution("It", check.late) + "\n";
  text += Difference(gain, tuning.metric, tuning.objective).lines();
  if (gain.is_clearly_better()) return text + "The gain is real.\n";
  if (!gain.interval) return text + "That is too few cases to tell whether the gain is real. Keep the defaults.\n";
  return text + (gain.is_clearly_worse() ? "There is no real gain: it is worse than the defaults. Keep the defaults.\n"
                                         : "There is no real gain: the difference may be chance. Keep the defaults.\n");
}

std::string lines_to_paste(const Tuning& tuning, const SolvingRequest& request) {
  const SolverSpec& best = tuning.best_solver;
  std::string options;
  if (tuning.run) {
    options = " --run " + shell_quote(*tuning.run);
  } else if (const auto& main = request.solvers.front().main) {
    options = " --main " + shell_quote(*main);
  } else if (const auto& command = request.solvers.front().command) {
    options = " --cmd " + shell_quote(*command);
  } else if (best.strategy) {
    options = " --strategy " + shell_quote(*best.strategy);
  }
  options += assignments_text("param", best.parameters) + assignments_text("set", request.problem.settings);
  const std::string line = " " + shell_quote(tuning.problem) + options + "\n";
  const std::string to_bundle = request.solvers.front().main ? " --run last\n" : line;
  return "  ahc batch" + line + (tuning.can_be_bundled ? "  ahc bundle" + to_bundle : "");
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
    nlohmann::json fields = pair ? difference_as_json(pair->baseline(0), pair->runs()[1].sheet) : nullptr;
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
                        {{"best", holder && !batch.title.is_withheld ? nlohmann::json(holder->name) : nullptr},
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
  return cautions + fmt::format("{} after {} pairs.\n{} against {}:\n{}{}\n",
                                winner ? (winner == Side::kFirst ? first : second) + " wins" : "No winner", gain.pairs,
                                first, second, difference(observed).lines(),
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

std::string trial_line(const Tuning& tuning, const Trial& trial) {
  const std::string gain = trial.number == 0 ? "defaults" : gain_over_defaults(tuning, trial);
  const bool is_best = trial.number == tuning.standing.best->number;
  const char* const unless_best = trial.is_pruned() ? "pruned" : "";
  std::string line = fmt::format("trial {:<3} {:>10}  {:<6} {:>4} cases ", trial.number, gain,
                                 is_best ? "best" : unless_best, trial.cases_run());
  for (const auto& [key, value] : trial.parameters) line += " " + key + "=" + value;
  return line + first_failure_of(trial, tuning.cases);
}

std::string tuning_as_text(const Tuning& tuning, const SolvingRequest& request) {
  const std::optional<FreshCheck>& check = tuning.check;
  const Standing& standing = tuning.standing;
  const Trial& best = standing.best.value();
  const std::size_t unpruned_cases = standing.trials * tuning.cases.size();
  std::string text =
      fmt::format("{} trials, {} of them pruned, which saved {}% of {} cases.\n", standing.trials, standing.pruned,
                  100 * (unpruned_cases - standing.cases_run) / unpruned_cases, unpruned_cases);
  if (best.number == 0)
    return text + "There is no real gain: no trial was better than the defaults. Keep the defaults.\n";
  text += fmt::format(
      "The best is trial {}: {} a case. It was chosen on the same cases, so its true gain is probably smaller.\n",
      best.number, gain_over_defaults(tuning, best));
  text += check ? check_text(tuning, *check) : "It was not checked on fresh cases.\n";
  text += check && !check->gain.is_clearly_better() ? "To try the best trial anyway:\n" : "To use it:\n";
  return printable(text + lines_to_paste(tuning, request), "\n");
}

nlohmann::json tuning_as_json(const Tuning& tuning) {
  const std::optional<FreshCheck>& check = tuning.check;
  const Standing& standing = tuning.standing;
  nlohmann::json fresh;
  if (check) {
    fresh = Difference(check->gain, tuning.metric, tuning.objective).fields();
    fresh.update({{"pairs", check->gain.pairs}, {"failures", check->failures}, {"late", check->late}});
  }
  nlohmann::json values = nlohmann::json::object();
  for (const auto& [key, text] : standing.best->parameters) values[key] = number_or_text(text);
  return {{"study", tuning.file.stem()},
          {"file", tuning.file},
          {"metric", kMetricNames[tuning.metric]},
          {"trials", standing.trials},
          {"pruned", standing.pruned},
          {"cases_run", standing.cases_run},
          {"cases_without_pruning", standing.trials * tuning.cases.size()},
          {"best_trial", standing.best->number},
          {"parameters", standing.best->parameters},
          {"values", values},
          {"fresh", fresh},
          {"real_gain", check && check->gain.is_clearly_better()}};
}

}  // namespace ahc
