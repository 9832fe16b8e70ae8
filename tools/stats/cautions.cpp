#include "stats/cautions.hpp"

#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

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

}  // namespace

std::vector<std::string> timing_cautions(const RunResults& results) {
  constexpr double kShortestTellingMs = 20;  // of CPU time; below it the solver is starting up, or asleep
  constexpr double kFairShare = 0.85;
  const Run& run = results.run;
  const double seconds = run.conditions.limits.seconds;
  double slowest_ms = 0;
  Usage sum;
  std::size_t just_late = 0;
  for (const CaseResult& entry : results.cases) {
    const Usage& usage = entry.result.usage;
    if (entry.result.verdict == Verdict::kAccepted) slowest_ms = std::max(slowest_ms, usage.wall_ms);
    just_late += entry.result.verdict == Verdict::kTimeLimit && !usage.exceeds(seconds * kTimeGrace);
    if (usage.cpu_ms * run.conditions.limits.speed >= kShortestTellingMs)
      sum = {sum.wall_ms + usage.wall_ms, sum.cpu_ms + usage.cpu_ms};
  }
  std::vector<std::string> cautions;
  const double safe_share = run.solver.keeps_own_margin ? 0.995 : 0.9;
  if (const double limit_ms = seconds * 1e3; slowest_ms > safe_share * limit_ms && slowest_ms <= limit_ms)
    cautions.push_back(
        fmt::format("{} is close to the time limit: {:.0f} of {:.0f} ms", run.name, slowest_ms, limit_ms));
  if (run.conditions.jobs != 1 && !run.conditions.work && sum.cpu_ms < kFairShare * sum.wall_ms) {
    cautions.push_back(fmt::format(
        "{} had a core for only {:.0f}% of its time. Parallel jobs may be slowing it down. Try a smaller --jobs",
        run.name, 100 * sum.cpu_ms / sum.wall_ms));
  }
  if (just_late > 0) {
    cautions.push_back(fmt::format(
        "{} was less than 10% late on {}. If this machine is busy, add --time-allowance {:.2g} to score such cases",
        run.name, counted(just_late, "case"), seconds * (kTimeGrace - 1)));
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
  if (differ_in(board, [](const Conditions& under) { return under.work ? 1 : under.limits.speed; }))
    cautions.emplace_back("The runs had different speeds.");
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
  const RelativeBasis& basis = board.relative_basis();
  if (basis.is_all || basis.cases.empty()) return cautions;
  cautions.push_back(
      fmt::format("Relative scores use only {}, so that they can be compared.{}", counted(basis.cases.size(), "case"),
                  std::ranges::count(basis.is_rated, false) > 0 ? " A run that lacks some of them has none." : ""));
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
          "{} has no result for {}, because the scorer or the machine failed. To run them again, use ahc resume.",
          run.name, counted(summary.unscored.size(), "case")));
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
