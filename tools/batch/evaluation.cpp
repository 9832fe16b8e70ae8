#include "batch/evaluation.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "batch/verdict.hpp"

namespace ahc {

void evaluate(const Store& store, const Problem& problem, Pool& pool, std::span<const Entrant> entrants,
              std::span<const Task> tasks, const ResultHandler& handle) {
  constexpr std::size_t kWrongAnswerKept = 8 * kMebibyte;
  std::mutex store_in_use;
  const auto input_of = [&](const Task& task) {
    const std::scoped_lock lock(store_in_use);
    return Text{"the input of " + task.slot.input.description(), store.input(task.slot.input.id)};
  };
  const auto deliver = [&](const Task& task, const Text& input, Attempt attempt) {
    const Result result = judge_attempt(problem, input, attempt, entrants[task.entrant].conditions.limits);
    const bool may_be_scored_again =
        result.verdict == Verdict::kWrongAnswer && attempt.answer.size() <= kWrongAnswerKept;
    if (result.verdict != Verdict::kAccepted && !may_be_scored_again) {
      attempt.answer.resize(std::min(attempt.answer.size(), kFailedAnswerKept));
    }
    const std::scoped_lock lock(store_in_use);
    warn_of_unread_data(attempt);
    return handle(task, result, input, attempt);
  };
  pool.run(entrants, tasks, {input_of, deliver});
}

std::vector<Task> interleave(const std::vector<std::vector<Slot>>& slots_by_entrant) {
  const std::size_t count = slots_by_entrant.size();
  std::vector<Task> tasks;
  for (std::size_t entrant = 0; entrant < count; ++entrant) {
    for (const Slot& slot : slots_by_entrant[entrant]) tasks.push_back({entrant, slot});
  }
  const auto turn = [count](const Task& task) {
    return std::pair(task.slot.position, (task.entrant + static_cast<std::size_t>(task.slot.position)) % count);
  };
  std::sort(tasks.begin(), tasks.end(), [&](const Task& a, const Task& b) { return turn(a) < turn(b); });
  return tasks;
}

}  // namespace ahc
