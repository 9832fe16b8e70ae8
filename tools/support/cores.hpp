// How much can run at once on a machine.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace ahc {

inline constexpr int kMostJobs = 1024;

// Hardware threads that this process may use, within its container's CPU quota.
int usable_cores();

// The same, with each core counted once: two solvers on one core both run slower than on the judge.
int physical_cores();

// Starts `work` for each index below `count`, in order. After a call that returns false or throws, no more are started.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<bool(std::size_t index, std::size_t thread)>& work);

// These read Linux's /sys and /proc below `root`.
int cores_behind(const std::vector<int>& threads, const std::filesystem::path& root);
std::optional<int> cores_in_cpu_quota(const std::filesystem::path& root);

}  // namespace ahc
