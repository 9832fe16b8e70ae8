// The tasks that still have to come back from the hosts, and how they are cut into chunks.
#pragma once

#include <cassert>

#include "batch/pool.hpp"
#include "hosts/wire.hpp"

namespace ahc {

// A case is done when one host has answered all its tasks, so each is delivered once, and solvers are compared on one
// machine, whatever is retried.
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

// How many logins a host gets at once, and how many tasks go into each chunk. GNU parallel does the rest.
class Chunking {
 public:
  // `seconds` is the longest that a task may take.
  Chunking(const std::vector<int>& jobs_by_host, double seconds, std::size_t tasks) {
    assert(!jobs_by_host.empty());
    const auto [fewest, most] = std::ranges::minmax(jobs_by_host);
    width_ = std::max(fewest, rounded_up(most, kMostLogins - 1));
    for (const int jobs : jobs_by_host) logins_ += logins_for(jobs);
    const auto width = static_cast<std::size_t>(width_);
    smallest_ = std::max(width, std::min(kFewestWorthALogin, tasks / logins_));
    const double rounds = seconds > 0 ? std::clamp(kLongestSeconds / seconds, 1.0, kMostRounds) : 1;
    largest_ = std::max(smallest_, width * static_cast<std::size_t>(rounds));
  }

  // Enough to fill its cores, and one more that waits there for its turn.
  int logins_for(int jobs) const { return rounded_up(jobs, width_) + 1; }

  // Chunks shrink towards the end, so that slow and fast hosts finish together.
  std::size_t next_size(std::size_t tasks_left) const {
    return std::clamp(2 * tasks_left / (3 * logins_), smallest_, largest_);
  }

 private:
  static constexpr int kMostLogins = 8;  // sshd begins to refuse at 10 unfinished logins
  static constexpr std::size_t kFewestWorthALogin = 4;
  static constexpr double kLongestSeconds = 120;
  static constexpr double kMostRounds = 500;

  static int rounded_up(int count, int divisor) { return (count + divisor - 1) / divisor; }

  int width_ = 1;  // the cores that one chunk is meant to fill
  std::size_t logins_ = 0;
  std::size_t smallest_ = 1;
  std::size_t largest_ = 1;
};

}  // namespace ahc
