#include "batch/local_pool.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <stdexcept>
#include <utility>

namespace ahc {
namespace {

// The solver runs from its copy there, so whatever it did without that is not its fault.
constexpr const char* kFolderIsGone =
    "the workspace was moved, or its results/work was deleted, while cases were running";

}  // namespace

LocalPool::LocalPool(const Problem& problem, fs::path workspace, const fs::path& work_parent, int jobs)
    : problem_(problem), workspace_(std::move(workspace)), jobs_(jobs), work_(work_parent) {}

Job LocalPool::job_for(const Entrant& entrant) {
  const FrozenSolver& solver = entrant.solver;
  const FileTree next{workspace_, work_.path() / ("solver-" + std::to_string(mirrors_.size()))};
  return mirrors_.try_emplace(solver.snapshot->hash(), solver, next)
      .first->second.job(solver, entrant.conditions, problem_);
}

void LocalPool::run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) {
  std::vector<Job> jobs;
  for (const Entrant& entrant : entrants) jobs.push_back(job_for(entrant));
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
        Attempt attempt = worker.attempt(jobs[task.entrant], input.content);
        if (!work_.is_in_place()) {
          feed.deliver(task, input, {{.ending = Ending::kFault, .fault = kFolderIsGone}});
          throw std::runtime_error(kFolderIsGone);
        }
        mirrors_.at(entrants[task.entrant].solver.snapshot->hash()).publish_new_files();
        if (!feed.deliver(task, input, std::move(attempt))) stop_all();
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
