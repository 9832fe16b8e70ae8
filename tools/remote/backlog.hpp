// The cases that still have to come back from other machines, and how they are cut into chunks.
#pragma once

#include <cmath>
#include <numeric>

#include "batch/pool.hpp"
#include "remote/wire.hpp"

namespace ahc {

// Each case is handed out once, however often it is answered.
class Backlog {
 public:
  // Neighbouring tasks with the same input are one case.
  explicit Backlog(std::span<const Task> tasks) : tasks_left_(tasks.size()) {
    for (std::size_t number = 0; const Task& task : tasks) {
      if (task.slot.input.id != tasks[number].slot.input.id) number = &task - tasks.data();
      cases_[number].push_back(task);
    }
  }

  const std::map<std::size_t, std::vector<Task>>& cases() const { return cases_; }  // by number
  std::size_t tasks_left() const { return tasks_left_; }

  // The tasks that this reply is the first to answer.
  std::vector<Task> take(const Reply& reply) {
    const auto found = cases_.find(reply.case_number);
    if (found == cases_.end() || found->second.size() != reply.attempts.size()) return {};
    tasks_left_ -= found->second.size();
    return std::move(cases_.extract(found).mapped());
  }

 private:
  std::map<std::size_t, std::vector<Task>> cases_;
  std::size_t tasks_left_;
};

// A lane runs one chunk at a time, on as many cores as it is wide.
struct Lanes {
  std::vector<int> widths;
  double longest_seconds;  // of a chunk

  int cores() const { return std::reduce(widths.begin(), widths.end()); }

  // A chunk should be worth its start. They shrink towards the end, so that slow and fast machines finish together.
  std::size_t tasks_per_chunk(std::size_t tasks, std::size_t tasks_left, double task_seconds) const {
    constexpr double kSecondsWorthAStart = 10;
    const double fewest = std::min(std::ceil(static_cast<double>(tasks) / cores()), kSecondsWorthAStart / task_seconds);
    const double wanted = std::max(fewest, static_cast<double>(tasks_left) / (2 * cores()));
    const auto [narrowest, widest] = std::ranges::minmax(widths);
    const double rounds = std::min(wanted, longest_seconds / task_seconds) * narrowest / widest;
    return std::max<std::size_t>(1, static_cast<std::size_t>(rounds)) * widest;
  }
};

}  // namespace ahc
