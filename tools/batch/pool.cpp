#include "batch/pool.hpp"

#include <deque>

#include "batch/solver_runner.hpp"
#include "batch/verdict.hpp"
#include "core/settings.hpp"
#include "support/cores.hpp"
#include "workspace/formulas.hpp"

namespace ahc {
namespace {

class LocalPool final : public Pool {
 public:
  explicit LocalPool(const PoolNeeds& needs)
      : problem_(needs.problem),
        workspace_(needs.workspace.root()),
        jobs_(needs.jobs),
        work_(needs.workspace.work_folder()) {}

  int capacity() const override { return jobs_; }

  void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) override {
    std::vector<SolverRunner*> runners;
    for (const auto& [solver, conditions] : entrants) {
      const std::pair key(solver.snapshot->hash(), solver.spec.runs_in_private_copy);
      runners.push_back(&runners_.try_emplace(key, solver, workspace_, problem_, work_).first->second);
    }
    while (workers_.size() < std::min<std::size_t>(jobs_, tasks.size())) workers_.emplace_back(work_.path());
    in_parallel(tasks.size(), workers_.size(), [&](std::size_t index, std::size_t thread) {
      const Task& task = tasks[index];
      const Text input = feed.input_of(task);
      if (!work_.is_in_place()) throw std::runtime_error(kFolderIsGone);
      Attempt done = runners[task.entrant]->attempt(workers_[thread], task.entrant_among(entrants), input,
                                                    std::bind_front(feed.was_solved, task));
      const bool is_folder_gone = done.outcome.fault == kFolderIsGone;
      const bool goes_on = feed.deliver(task, input, std::move(done));
      if (is_folder_gone) throw std::runtime_error(kFolderIsGone);
      return goes_on;
    });
  }

 private:
  const Problem& problem_;
  fs::path workspace_;
  int jobs_;
  WorkFolder work_;
  std::map<std::pair<std::string, bool>, SolverRunner> runners_;  // by snapshot, and whether it is an old run's
  std::deque<Worker> workers_;
};

}  // namespace

std::unique_ptr<Pool> make_local_pool(const PoolNeeds& needs) { return std::make_unique<LocalPool>(needs); }

void evaluate(const Store& store, const Problem& problem, Pool& pool, std::span<const Entrant> entrants,
              std::vector<Task> tasks, const ResultHandler& handle) {
  const auto formulas = mapped(entrants, [](const Entrant& entrant) { return formulas_of(entrant.solver.spec); });
  for (Task& task : tasks) {
    if (entrants[task.entrant].solver.spec.parameters.contains(setting::kReportKey))
      task.variables[setting::kBatch] = "1";
    if (formulas[task.entrant].empty()) continue;
    const CaseRef& input = task.slot.input;
    task.variables.merge(formula_values(formulas[task.entrant], store.features(input.id, problem.feature_reader()),
                                        input.description()));
  }
  constexpr std::size_t kWrongAnswerKept = 8 * kMebibyte;
  std::mutex store_in_use;
  const auto input_of = [&](const Task& task) {
    const std::scoped_lock lock(store_in_use);
    return Text{"the input of " + task.slot.input.description(), store.input(task.slot.input.id)};
  };
  const auto was_solved = [&](const Task& task) {
    const std::scoped_lock lock(store_in_use);
    return store.has_solved(entrants[task.entrant].solver, task.slot.input.id);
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
  std::vector<Entrant> without_samples(entrants.begin(), entrants.end());
  for (Entrant& entrant : without_samples) entrant.solver.spec.variables_of_case.clear();
  pool.run(without_samples, tasks, {input_of, was_solved, deliver});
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
