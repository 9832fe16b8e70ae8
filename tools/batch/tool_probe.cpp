#include "batch/tool_probe.hpp"

#include <algorithm>
#include <ranges>

#include "support/format.hpp"
#include "support/terminal.hpp"
#include "workspace/contest.hpp"
#include "workspace/tool_versions.hpp"

namespace ahc {
namespace {

// The first and the last accepted case of the best run that still have their answers.
RunResults probes_of(const Workspace& workspace, const Store& store, const ChosenProblem& problem) {
  if (problem.is_built_in) return {};
  const History history = history_of(workspace, store, problem);
  if (history.best() == nullptr || history.best()->run.is_imported()) return {};
  RunResults probes = store.results(history.best()->run);
  std::erase_if(probes.cases, [&](const CaseResult& entry) {
    return !entry.result.score || !store.has_outputs(probes.run.id, entry.position);
  });
  if (probes.cases.size() > 2) probes.cases.erase(probes.cases.begin() + 1, probes.cases.end() - 1);
  return probes;
}

// Nothing if the scorer fails, which the batch will report.
std::optional<std::string> score_now(const Store& store, const Problem& problem, const Run& run, const Slot& slot) try {
  const Judgement judgement = problem.judge({"the input of " + slot.input.description(), store.input(slot.input.id)},
                                            {"the answer", store.outputs(run, slot.position).answer});
  return judgement.score ? std::to_string(*judgement.score) : "no score";
} catch (const InputError&) {
  return std::nullopt;
}

// A tool that differs from itself is random, and has not changed. It may have only two outcomes.
bool is_repeatable(const auto& outcome, const auto& try_again) {
  constexpr int kRepeats = 12;
  return std::ranges::all_of(std::views::iota(0, kRepeats), [&](int) { return outcome == try_again(); });
}

bool has_other_score(Store& store, const Problem& problem, const Run& run, const CaseResult& entry) {
  const std::optional<std::string> now = score_now(store, problem, run, entry);
  if (!now) return false;
  const std::string before = problem.tester().empty() ? std::to_string(entry.result.score.value())
                                                      : store.first_probe({run.id, entry.position}, *now);
  return now != before && is_repeatable(now, [&] { return score_now(store, problem, run, entry); });
}

bool has_other_input(const Store& store, const ChosenProblem& problem, Seed seed) try {
  const std::optional<CaseId> stored = store.case_of_seed(problem.key, problem.rules->generator_fingerprint(), seed);
  if (!stored) return false;
  const std::string now = problem.rules->input_of(seed).content;
  return now != store.input(*stored) && is_repeatable(now, [&] { return problem.rules->input_of(seed).content; });
} catch (const InputError&) {
  return false;
}

}  // namespace

void probe_tools(const Workspace& workspace, Store& store, ChosenProblem& problem) {
  const RunResults probes = probes_of(workspace, store, problem);
  for (const CaseResult& entry : probes.cases) {
    if (!has_other_score(store, *problem.rules, probes.run, entry)) continue;
    say(fmt::format("The answer of {} to {} now gets another score.", probes.run.name, entry.input.description()));
    problem.key.tools = replace_fingerprint(store, problem.key.tools);
    return;
  }
  const std::optional<Seed> seed = probes.cases.empty() ? std::nullopt : probes.cases.back().input.seed;
  if (!seed || !has_other_input(store, problem, *seed)) return;
  say(fmt::format("Seed {} now gives another input, so all inputs are generated again.", *seed));
  store.forget_seeds(problem.key);
}

void prepare_probes(const Workspace& workspace, Store& store, const ChosenProblem& problem) {
  if (problem.rules->tester().empty()) return;
  const RunResults probes = probes_of(workspace, store, problem);
  for (const CaseResult& entry : probes.cases) has_other_score(store, *problem.rules, probes.run, entry);
}

}  // namespace ahc
