// How much can run at once on a machine.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "support/core_sharing.hpp"

namespace ahc {

inline constexpr int kMostJobs = 1024;

std::vector<int> allowed_threads();  // the hardware threads that this process may use

// Those, within a container's CPU quota and with each core counted once: two solvers on one core both run slower.
int physical_cores();

// Starts `work` for each index below `count`, in order, and each on a shared core. After a call that returns
// false or throws, no more are started. By default, the turn is that of `threads` jobs.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<bool(std::size_t index, std::size_t thread)>& work, std::optional<Turn> turn = {});

// These read Linux's /sys and /proc below `root`.
int cores_behind(const std::vector<int>& threads, const std::filesystem::path& root);
std::optional<int> cores_in_cpu_quota(const std::filesystem::path& root);

}  // namespace ahc
