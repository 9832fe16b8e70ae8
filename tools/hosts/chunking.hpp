// How many logins a host gets at once, and how many tasks go into each chunk. GNU parallel does the rest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ahc {

class Chunking {
 public:
  // Precondition: there is a host. `seconds` is the longest that a task may take.
  Chunking(const std::vector<int>& jobs_by_host, double seconds, std::size_t tasks) {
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
