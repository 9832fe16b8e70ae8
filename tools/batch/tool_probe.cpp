#include "batch/tool_probe.hpp"

#include <mutex>
#include <ranges>

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/terminal.hpp"
#include "workspace/tool_versions.hpp"

namespace ahc {
namespace {

// For each case, one of the holder's scored answers that is still stored.
std::vector<BestAnswer> holders_answers(const History& history, const Store& store) {
  std::vector<BestAnswer> answers;
  CaseSet seen;
  for (const RunScores* const scores : history.title().runs) {
    if (scores->run.is_imported()) continue;
    for (const CaseScore& entry : scores->sheet.cases) {
      if (!entry.has_score || seen.contains(entry.id) || !store.has_outputs(scores->run.id, entry.position)) continue;
      seen.insert(entry.id);
      answers.push_back({&scores->run, &entry});
    }
  }
  return answers;
}

// A tool that differs from itself is random, and has not changed. It may have only two outcomes.
bool is_repeatable(const auto& outcome, const auto& try_again) {
  constexpr int kRepeats = 12;
  return std::ranges::all_of(std::views::iota(0, kRepeats), [&](int) { return outcome == try_again(); });
}

// Null if there is none, or if the scorer is random. One that fails is left for the batch to report.
const BestAnswer* answer_with_other_score(Store& store, const Problem& problem, std::span<const BestAnswer> answers) {
  const BestAnswer* changed = nullptr;
  std::mutex store_in_use;
  in_parallel(answers.size(), physical_cores(), [&](std::size_t index, std::size_t /*thread*/) {
    const auto [run, score] = answers[index];
    std::unique_lock lock(store_in_use);
    const Text input{"the input", store.input(score->id)};
    const Text answer{"the answer", store.outputs(*run, score->position).answer};
    lock.unlock();
    const auto score_now = [&] {
      const std::optional<Score> points = problem.judge(input, answer).score;
      return points ? std::to_string(*points) : "no score";
    };
    try {
      const std::string now = score_now();
      lock.lock();
      const bool has_tester = !problem.tester().empty();
      if (now == (has_tester ? store.first_probe({run->id, score->position}, now) : std::to_string(score->points)))
        return true;
      if (is_repeatable(now, score_now)) changed = &answers[index];
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
  return changed;
}

bool has_other_input(const Store& store, const ChosenProblem& problem, Seed seed) try {
  const std::optional<CaseId> stored = store.case_of_seed(problem.key, problem.rules->generator_fingerprint(), seed);
  if (!stored) return false;
  const std::string now = problem.rules->input_of(seed).content;
  return now != store.input(*stored) && is_repeatable(now, [&] { return problem.rules->input_of(seed).content; });
} catch (const InputError&) {
  return false;
}

struct ToolChange {
  bool is_of_scorer;  // or else of the generator
  std::string sign;
};

std::optional<ToolChange> unseen_change(const History& history, Store& store, const ChosenProblem& problem,
                                        std::span<const CaseRef> plan) {
  if (problem.is_built_in) return std::nullopt;
  constexpr std::size_t kMostPlanned = 100;  // more would slow a large batch of a quick solver
  CaseSet planned;
  for (const CaseRef& input : plan) planned.insert(input.id);
  std::vector<BestAnswer> answers;
  for (const BestAnswer& answer : holders_answers(history, store)) {
    const bool is_planned = answers.size() < kMostPlanned && planned.contains(answer.score->id);
    if (answers.size() < 2 || plan.empty() || is_planned) answers.push_back(answer);
  }
  const auto case_of = [&](const BestAnswer& answer) {
    return store.plan(answer.run->id).at(answer.score->position).input;
  };
  if (const BestAnswer* const changed = answer_with_other_score(store, *problem.rules, answers)) {
    return {{true, fmt::format("The answer of {} to {} now gets another score.", changed->run->name,
                               case_of(*changed).description())}};
  }
  const std::optional<Seed> seed = answers.empty() ? std::nullopt : case_of(answers.back()).seed;
  if (!seed || !has_other_input(store, problem, *seed)) return std::nullopt;
  return {{false, fmt::format("Seed {} now gives another input, so all inputs are generated again.", *seed)}};
}

}  // namespace

bool differs_from_main_checkout(const Workspace& workspace, const ChosenProblem& problem) {
  const std::optional<ChosenProblem> main = workspace.problem_of_main_checkout(problem.key.name, problem.settings);
  if (!main || main->key != problem.key || main->settings != problem.settings) return main.has_value();
  if (main->rules->generator_fingerprint() == problem.rules->generator_fingerprint()) return false;
  const auto inputs_of = [&](const ChosenProblem& one) {
    std::string hashes;
    one.rules->generate(one.rules->listed_seeds().value_or(configured_seeds(workspace, problem.config)),
                        [&](Seed, const std::string& input) { hashes += content_hash(input); });
    return hashes;
  };
  return inputs_of(*main) != inputs_of(problem);
}

bool probe_tools(const Workspace& workspace, History& history, Store& store, ChosenProblem& problem,
                 std::span<const CaseRef> plan) {
  problem.has_other_tools = differs_from_main_checkout(workspace, problem);
  const auto change = problem.has_other_tools ? std::nullopt : unseen_change(history, store, problem, plan);
  if (change) {
    say(change->sign);
    const auto main = workspace.problem_of_main_checkout(problem.key.name, problem.settings);
    problem.has_other_tools = main && !unseen_change(history, store, *main, plan);
    if (!change->is_of_scorer) store.forget_seeds(problem.key);
    if (problem.has_other_tools) {
      problem.key.tools = content_hash(problem.key.tools + workspace.worktree());
    } else if (change->is_of_scorer) {
      problem.key.tools = replace_fingerprint(store, problem.key.tools);
    }
    history = history_of(workspace, store, problem);
  }
  if (problem.has_other_tools) warn("this worktree has other tools than the main checkout, so its runs cannot be best");
  return change.has_value();
}

void prepare_probes(const History& history, Store& store, const Problem& problem) {
  if (problem.tester().empty()) return;
  std::vector<BestAnswer> answers = holders_answers(history, store);
  std::erase_if(answers,
                [&](const BestAnswer& answer) { return store.has_probe({answer.run->id, answer.score->position}); });
  answer_with_other_score(store, problem, answers);
}

}  // namespace ahc
