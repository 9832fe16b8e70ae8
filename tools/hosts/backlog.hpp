// The tasks that still have to come back, by case. A case is done when one host has answered all its tasks, so each
// is delivered once, and solvers are compared on one machine, whatever is retried.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "batch/pool.hpp"
#include "hosts/wire.hpp"

namespace ahc {

class Backlog {
 public:
  struct Case {
    std::vector<Task> tasks;
    std::filesystem::path file{};                                     // in its chunk
    std::map<std::size_t, std::map<std::size_t, Attempt>> replies{};  // by host, then by task
  };
  using Finished = std::vector<std::pair<Task, Attempt>>;

  explicit Backlog(std::span<const Task> tasks) : tasks_left_(tasks.size()) {
    std::map<CaseId, std::size_t> numbers;
    for (const Task& task : tasks) {
      cases_[numbers.try_emplace(task.slot.input.id, numbers.size()).first->second].tasks.push_back(task);
    }
  }

  // By number, in the order of their first tasks.
  std::map<std::size_t, Case>& cases() { return cases_; }
  std::size_t tasks_left() const { return tasks_left_; }

  // All the tasks of the case if this reply finishes it, and otherwise none.
  Finished add(Reply reply) {
    const auto found = cases_.find(reply.case_number);
    if (found == cases_.end() || reply.task >= found->second.tasks.size()) return {};
    Case& open = found->second;
    std::map<std::size_t, Attempt>& from_host = open.replies[reply.host];
    from_host.insert_or_assign(reply.task, std::move(reply.attempt));
    if (from_host.size() < open.tasks.size()) return {};
    Finished finished;
    for (auto& [task, attempt] : from_host) finished.emplace_back(open.tasks[task], std::move(attempt));
    std::error_code only_saves_work;
    std::filesystem::remove(open.file, only_saves_work);
    tasks_left_ -= finished.size();
    cases_.erase(found);
    return finished;
  }

 private:
  std::map<std::size_t, Case> cases_;
  std::size_t tasks_left_;
};

}  // namespace ahc
