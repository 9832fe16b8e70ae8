#include "batch/local_pool.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <stdexcept>
#include <utility>

#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

// The solver runs from its copy there, so whatever it did without that is not its fault.
constexpr const char* kFolderIsGone =
    "the workspace was moved, or its results/work or results/copies was deleted, while cases were running";

bool has_ended_well(const Attempt& attempt) {
  return attempt.outcome.ending == Ending::kExited && attempt.outcome.code == 0 && attempt.outcome.tester.status == 0;
}

bool has_crashed(const Attempt& attempt) {
  return attempt.outcome.ending == Ending::kSignalled ||
         (attempt.outcome.ending == Ending::kExited && attempt.outcome.code != 0);
}

}  // namespace

LocalPool::LocalPool(const Problem& problem, fs::path workspace, const fs::path& work_parent, int jobs)
    : problem_(problem), workspace_(std::move(workspace)), jobs_(jobs), work_(work_parent) {}

Attempt LocalPool::attempt(Worker& worker, Place& place, const Entrant& entrant, const std::string& input) {
  while (true) {
    const SolverSite::Start start = place.site.start();
    Attempt done = worker.attempt(solver_job(start.command, entrant.solver.spec, entrant.conditions, problem_), input);
    if (!work_.is_in_place() || (start.copy && !start.copy->is_in_place()))
      return {{.ending = Ending::kFault, .fault = kFolderIsGone}};
    if (const std::scoped_lock lock(place.mutex); !start.is_private && !place.passed && has_ended_well(done)) {
      place.passed = std::make_shared<const PassedCase>(
          PassedCase{entrant.solver.spec, entrant.conditions, input, !done.answer.empty()});
    }
    if (!place.site.confirm(start)) continue;
    if (start.is_private) check_copy(worker, place, start, done);
    return done;
  }
}

// A private copy may lack a file that the solver needs. Its failures would then pass for the solver's own.
void LocalPool::check_copy(Worker& worker, Place& place, const SolverSite::Start& start, const Attempt& latest) {
  const std::scoped_lock lock(place.mutex);
  if (place.proven_copy == start.copy->path() || !place.passed) return;
  const PassedCase& passed = *place.passed;
  const auto has_failed = [&](const Attempt& attempt) {
    return has_crashed(attempt) ||
           (attempt.outcome.ending == Ending::kExited && passed.has_answer && attempt.answer.empty());
  };
  if (has_failed(latest)) {
    const Attempt again =
        worker.attempt(solver_job(start.command, passed.spec, passed.conditions, problem_), passed.input);
    constexpr std::size_t kShownBytes = 600;
    if (has_failed(again)) {
      throw std::runtime_error(
          "in its private copy, the solver fails on an input that it solved before. It probably needs a file that is "
          "absent there. To save such a file with new runs, list it under `freeze` in ahc.toml. The solver's last "
          "output:\n" +
          again.errors.substr(again.errors.size() - std::min(again.errors.size(), kShownBytes)));
    }
  }
  place.proven_copy = start.copy->path();
}

void LocalPool::run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) {
  std::vector<Place*> places;
  for (const auto& [solver, conditions] : entrants) {
    const std::pair key(solver.snapshot->hash(), solver.spec.runs_in_private_copy);
    places.push_back(&places_.try_emplace(key, solver, workspace_).first->second);
  }
  while (workers_.size() < std::min<std::size_t>(jobs_, tasks.size())) {
    workers_.emplace_back(work_.path());
  }

  std::atomic<std::size_t> next = 0;
  const auto stop_all = [&] { next = tasks.size(); };
  const auto serve = [&](Worker& worker) {
    try {
      for (std::size_t index = next++; index < tasks.size(); index = next++) {
        const Task& task = tasks[index];
        const Text input = feed.input_of(task);
        if (!work_.is_in_place()) throw std::runtime_error(kFolderIsGone);
        Attempt done = attempt(worker, *places[task.entrant], entrants[task.entrant], input.content);
        const bool is_folder_gone = done.outcome.fault == kFolderIsGone;
        if (!feed.deliver(task, input, std::move(done))) stop_all();
        if (is_folder_gone) throw std::runtime_error(kFolderIsGone);
      }
    } catch (...) {
      stop_all();
      throw;
    }
  };
  std::vector<std::future<void>> threads;
  threads.reserve(workers_.size());
  for (Worker& worker : workers_) threads.push_back(std::async(std::launch::async, serve, std::ref(worker)));
  for (std::future<void>& thread : threads) thread.get();
}

std::unique_ptr<Pool> make_local_pool(const PoolNeeds& needs) {
  return std::make_unique<LocalPool>(needs.problem, needs.workspace.root(), needs.workspace.work_folder(), needs.jobs);
}

}  // namespace ahc
