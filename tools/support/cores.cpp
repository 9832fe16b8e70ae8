#include "support/cores.hpp"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>
#include <numeric>
#include <set>
#include <thread>

#include "support/files.hpp"
#include "support/format.hpp"

#ifdef __linux__
#include <sched.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

namespace ahc {
namespace {

// Of one control group, in version 2 or 1. Where there is none, the files say "max" or -1.
std::optional<int> quota_of_group(const fs::path& hierarchies, const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(hierarchies / group / "cpu.max") >> quota >> period)) {
    std::ifstream(hierarchies / "cpu" / group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(hierarchies / "cpu" / group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::clamp<double>(quota / period, 1, kMostJobs));
}

}  // namespace

std::vector<int> allowed_threads() {
  std::vector<int> threads;
#ifdef __linux__
  // hardware_concurrency() may count cores that taskset or a container keeps from us.
  if (cpu_set_t allowed{}; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    for (int thread = 0; thread < CPU_SETSIZE; ++thread) {
      if (CPU_ISSET(thread, &allowed)) threads.push_back(thread);
    }
    return threads;
  }
#endif
  threads.resize(std::max(1U, std::thread::hardware_concurrency()));
  std::iota(threads.begin(), threads.end(), 0);
  return threads;
}

int physical_cores() {
#ifdef __APPLE__
  int cores = 0;
  std::size_t size = sizeof cores;
  if (sysctlbyname("hw.physicalcpu", &cores, &size, nullptr, 0) == 0) return cores;
#endif
  return std::min(cores_behind(allowed_threads(), "/"), cores_in_cpu_quota("/").value_or(kMostJobs));
}

void in_parallel(std::size_t count, std::size_t threads, const std::function<bool(std::size_t, std::size_t)>& work,
                 std::optional<Turn> turn) {
  std::atomic<std::size_t> next = 0;
  const auto serve = [&](std::size_t thread) {
    try {
      while (next < count) {
        const CoreLease core(turn.value_or(turn_for_jobs(threads)), [&] { return next < count; });
        if (const std::size_t index = next++; index < count && !work(index, thread)) next = count;
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> running(threads);
  for (std::size_t thread = 0; thread < threads; ++thread)
    running[thread] = std::async(std::launch::async, serve, thread);
  for (std::future<void>& thread : running) thread.get();
}

int cores_behind(const std::vector<int>& threads, const fs::path& root) {
  std::set<std::string> cores;
  for (const int thread : threads) {
    std::string siblings = std::to_string(thread);
    std::ifstream(root / fmt::format("sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", thread)) >> siblings;
    cores.insert(siblings);
  }
  return static_cast<int>(cores.size());
}

// The quota of any group above ours holds too.
std::optional<int> cores_in_cpu_quota(const fs::path& root) {
  std::optional<int> fewest;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::size_t colon = line.find(":/");
    if (colon == std::string::npos) continue;
    for (fs::path group = line.substr(colon + 2);; group = group.parent_path()) {
      if (const auto cores = quota_of_group(root / "sys/fs/cgroup", group))
        fewest = std::min(*cores, fewest.value_or(*cores));
      if (group.relative_path().empty()) break;
    }
  }
  return fewest;
}

}  // namespace ahc
