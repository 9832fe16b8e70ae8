#include "stats/experiment.hpp"

#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {

void relate_to_contest(Conditions& conditions, const Contest& contest) {
  conditions.default_seeds = contest.default_seeds;
  std::vector<std::string>& options = conditions.differences.emplace();
  for (const auto& setting : conditions.settings) {
    if (std::ranges::count(contest.settings, setting) == 0)
      options.push_back(fmt::format("--set {}={}", shell_quote(setting.first), shell_quote(setting.second)));
  }
  if (!conditions.where.empty()) options.push_back("--where " + shell_quote(conditions.where));
  if (conditions.work) options.push_back(fmt::format("--work {}", *conditions.work));
  const Limits& limits = conditions.limits;
  if (limits.speed != conditions.judges_speed) options.push_back("--speed " + speed_text(conditions));
  if (limits.seconds == 0) return;
  if (limits.seconds != contest.limits.seconds * (conditions.work ? kLeewayForWork : 1))
    options.push_back(fmt::format("--time-limit {}", limits.seconds));
  if (limits.allowance != contest.limits.allowance)
    options.push_back(fmt::format("--time-allowance {}", limits.allowance));
  if (limits.memory_mib != contest.limits.memory_mib)
    options.push_back(fmt::format("--memory-limit {}", limits.memory_mib));
}

std::string speed_text(const Conditions& conditions) {
  return conditions.is_unscaled() ? "off" : fmt::format("{:.10g}", conditions.relative_speed());
}

bool is_as_strict_as_the_judge(const Conditions& conditions) {
  const auto is_speed = [](const std::string& option) { return option.starts_with("--speed"); };
  return conditions.relative_speed() <= 1 &&
         std::ranges::all_of(conditions.differences.value_or(std::vector<std::string>()), is_speed);
}

Relevance relevance_of(const Run& run) {
  if (!run.counts_for_best) return Relevance::kExcluded;
  const auto& options = run.conditions.differences;
  if (!options || options->empty()) return Relevance::kContest;
  const bool chooses_inputs = options->front().starts_with("--set") || !run.conditions.where.empty();
  return chooses_inputs ? Relevance::kChosenInputs : Relevance::kOtherLimits;
}

std::string experiment_text(const Conditions& conditions) {
  return conditions.differences ? fmt::format("{}", fmt::join(*conditions.differences, " ")) : "";
}

bool have_same_conditions(const Run& a, const Run& b) {
  const Conditions& ours = a.conditions;
  const Conditions& theirs = b.conditions;
  if (ours.work != theirs.work || ours.where.empty() != theirs.where.empty() || ours.settings != theirs.settings)
    return false;
  return a.is_imported() || b.is_imported() ? ours.differences == theirs.differences : ours.limits == theirs.limits;
}

}  // namespace ahc
