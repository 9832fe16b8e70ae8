#include "stats/cautions.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "stats/number_text.hpp"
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
  if (limit_ms == 0 || slowest_ms <= safe_share * limit_ms || slowest_ms > limit_ms) return std::nullopt;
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
      "{} had a core for only {:.0f}% of its time. Parallel jobs may be slowing it down. Try a smaller --jobs",
      results.run.name, 100 * sum.cpu_ms / sum.wall_ms);
}

// Under a count of work, the host's speed changes nothing.
bool mixes_hosts(const Scoreboard& board) {
  std::unordered_map<CaseId, std::uint16_t> host_of;
  for (const auto& [run, sheet] : board.runs()) {
    if (run.conditions.work) continue;
    for (const CaseScore& entry : sheet.cases) {
      if (host_of.try_emplace(entry.id, entry.host).first->second != entry.host) return true;
    }
  }
  return false;
}

// An imported run's limits are not known.
template <class Projection>
bool differ_in(const Scoreboard& board, Projection limit_of) {
  std::set<decltype(limit_of(Conditions{}))> limits;
  for (const RunScores& entry : board.runs()) {
    if (!entry.run.is_imported()) limits.insert(limit_of(entry.run.conditions));
  }
  return limits.size() > 1;
}

std::optional<std::string> lateness_caution(const RunResults& results) {
  const Limits& limits = results.run.conditions.limits;
  const auto count = std::ranges::count_if(results.cases, [&](const CaseResult& entry) {
    return entry.result.verdict == Verdict::kTimeLimit && !entry.result.usage.exceeds(limits.seconds * kTimeGrace);
  });
  if (count == 0) return std::nullopt;
  return fmt::format(
      "{} was less than 10% late on {}. If this machine is busy, add --time-allowance {:.2g} to score such cases",
      results.run.name, counted(count, "case"), limits.seconds * (kTimeGrace - 1));
}

std::optional<std::string> relative_caution(const Scoreboard& board) {
  const RelativeBasis& basis = board.relative_basis();
  if (basis.is_all || basis.cases.empty()) return std::nullopt;
  return fmt::format("Relative scores use only {}, so that they can be compared.{}",
                     counted(basis.cases.size(), "case"),
                     std::ranges::count(basis.is_rated, false) > 0 ? " A run that lacks some of them has none." : "");
}

}  // namespace

std::vector<std::string> timing_cautions(const RunResults& run) {
  std::vector<std::string> cautions;
  for (const auto& caution : {closeness_caution(run), slowdown_caution(run), lateness_caution(run)}) {
    if (caution) cautions.push_back(*caution);
  }
  return cautions;
}

std::string late_cases_caution(const std::string& who, std::size_t count) {
  return fmt::format("{} was late on {}. The time allowance gave a score, but the judge would give TLE.", who,
                     counted(count, "case"));
}

std::vector<std::string> cautions_on_conditions(const Scoreboard& board) {
  std::vector<std::string> cautions;
  if (differ_in(board, [](const Conditions& under) { return std::pair(under.limits.seconds, under.work); }))
    cautions.emplace_back("The runs had different time limits or different values of --work.");
  if (differ_in(board, [](const Conditions& under) { return under.limits.memory_mib; }))
    cautions.emplace_back("The runs had different memory limits.");
  if (differ_in(board, [](const Conditions& under) { return under.limits.allowance; }))
    cautions.emplace_back("The runs had different time allowances.");
  if (mixes_hosts(board)) {
    cautions.emplace_back(
        "The same cases ran on different hosts. A host's speed changes the score of a time-limited search.");
  }
  return cautions;
}

std::vector<std::string> leaderboard_cautions(const Scoreboard& board) {
  std::vector<std::string> cautions = cautions_on_conditions(board);
  if (const auto caution = relative_caution(board)) cautions.push_back(*caution);
  return cautions;
}

std::vector<std::string> comparison_cautions(const Scoreboard& board) {
  std::vector<std::string> cautions;
  if (!board.runs_share_all_cases()) {
    cautions.emplace_back(
        "The runs have different cases. Each row uses the run's own cases, and each difference uses the shared cases.");
  }
  std::ranges::copy(leaderboard_cautions(board), std::back_inserter(cautions));
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    const Run& run = board.runs()[index].run;
    const RunSummary& summary = board.summary(index);
    if (summary.failures > 0 && !summary.total) {
      cautions.push_back(run.name + " has no total or mean, because its failed cases would make them look too good.");
    }
    if (!summary.unscored.empty()) {
      cautions.push_back(fmt::format(
          "{} has no result for {} cases, because the scorer or the machine failed. To run them again, use ahc resume.",
          run.name, summary.unscored.size()));
    }
    if (summary.late > 0) cautions.push_back(late_cases_caution(run.name, summary.late));
    if (!run.counts_for_best) cautions.push_back(run.name + " is excluded from the best scores.");
  }
  return cautions;
}

std::optional<std::string> size_caution(const Store& store) {
  const std::uintmax_t bytes = store.size_in_bytes();
  if (bytes <= 1024 * kMebibyte) return std::nullopt;
  return fmt::format(
      "the database is {}. To delete the answers and logs of old runs but keep their scores, run: ahc prune --keep 10",
      size_text(bytes));
}

}  // namespace ahc
