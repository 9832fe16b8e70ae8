// How much can run at once on a machine.
#pragma once

#include <algorithm>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace ahc {

inline constexpr int kMostJobs = 1024;

inline int usable_cores() {
#ifdef __linux__
  // hardware_concurrency() may count cores that taskset or a container keeps from us.
  if (cpu_set_t allowed{}; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace ahc
