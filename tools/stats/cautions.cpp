#include "stats/cautions.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "support/format.hpp"

namespace ahc {
namespace {

std::optional<std::string> closeness_caution(const RunResults& results) {
  const double safe_share = results.run.solver.keeps_own_margin ? 0.995 : 0.9;
  const double limit_ms = results.run.conditions.limits.seconds * 1e3;
  double slowest_ms = 0;
  for (const CaseResult& entry : results.cases) {
    if (entry.result.verdict == Verdict::kAccepted) slowest_ms = std::max(slowest_ms, entry.result.usage.wall_ms);
  }
  if (limit_ms == 0 || slowest_ms <= safe_share * limit_ms) return std::nullopt;
  return fmt::format("{} is close to the time limit: {:.0f} of {:.0f} ms", results.run.name, slowest_ms, limit_ms);
}

std::optional<std::string> slowdown_caution(const RunResults& results) {
  constexpr double kShortestTellingMs = 20;  // of CPU time; below it the solver is starting up, or asleep
  constexpr double kFairShare = 0.85;
  Usage sum;
  for (const CaseResult& entry : results.cases) {
    if (entry.result.usage.cpu_ms < kShortestTellingMs) continue;
    sum.cpu_ms += entry.result.usage.cpu_ms;
    sum.wall_ms += entry.result.usage.wall_ms;
  }
  const Conditions& conditions = results.run.conditions;
  if (conditions.jobs == 1 || conditions.work || sum.cpu_ms >= kFairShare * sum.wall_ms) return std::nullopt;
  return fmt::format(
      "{} had a core for only {:.0f}% of its time: parallel jobs may be slowing it down; try fewer --jobs",
      results.run.name, 100 * sum.cpu_ms / sum.wall_ms);
}

// Under a count of work, the host's speed changes nothing.
bool mixes_hosts(const Scoreboard& board) {
  std::unordered_map<CaseId, const std::string*> host_of;
  for (const RunResults& results : board.runs()) {
    if (results.run.conditions.work) continue;
    for (const CaseResult& entry : results.cases) {
      if (*host_of.try_emplace(entry.input.id, &entry.result.host).first->second != entry.result.host) return true;
    }
  }
  return false;
}

bool mixes_budgets(const Scoreboard& board) {
  std::optional<std::pair<double, std::optional<std::int64_t>>> first;
  for (const RunResults& results : board.runs()) {
    if (results.run.is_imported()) continue;
    const std::pair budget(results.run.conditions.limits.seconds, results.run.conditions.work);
    if (first.value_or(budget) != budget) return true;
    first = budget;
  }
  return false;
}

}  // namespace

std::vector<std::string> timing_cautions(const RunResults& run) {
  std::vector<std::string> cautions;
  for (const auto& caution : {closeness_caution(run), slowdown_caution(run)}) {
    if (caution) cautions.push_back(*caution);
  }
  return cautions;
}

std::vector<std::string> comparison_cautions(const Scoreboard& board) {
  std::vector<std::string> cautions;
  if (!board.runs_share_all_cases()) {
    cautions.emplace_back(
        "The runs have different cases: each row covers its own, and differences use the shared ones.");
  }
  if (mixes_budgets(board)) cautions.emplace_back("The runs had different time limits or counts of work.");
  if (mixes_hosts(board)) {
    cautions.emplace_back("The same cases ran on different hosts, whose speeds change time-limited scores.");
  }
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    const Run& run = board.runs()[index].run;
    const RunSummary& summary = board.summary(index);
    if (summary.failures > 0 && !summary.total) {
      cautions.push_back(run.name + " has no total or mean, since its failures would flatter them.");
    }
    if (summary.internal_errors > 0) {
      cautions.push_back(
          fmt::format("{} lacks {} cases on which the scorer or the machine failed; ahc resume retries them.", run.name,
                      summary.internal_errors));
    }
    if (!run.counts_for_best) cautions.push_back(run.name + " is kept out of the bests.");
  }
  return cautions;
}

}  // namespace ahc
