#include "support/cores.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

TEST(Cores, TwoThreadsOfACoreCountOnce) {
  const ScratchFolder root;
  for (int thread = 0; thread < 4; ++thread) {
    write_file(root.path() / fmt::format("sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", thread),
               fmt::format("{},{}\n", thread % 2, thread % 2 + 2));
  }
  EXPECT_EQ(cores_behind({0, 1, 2, 3}, root.path()), 2);
  EXPECT_EQ(cores_behind({0, 2}, root.path()), 1);
  EXPECT_EQ(cores_behind({7, 8, 9}, root.path()), 3);
}

TEST(Cores, TheTightestQuotaHoldsInBothVersionsOfControlGroups) {
  const ScratchFolder root;
  const fs::path groups = root.path() / "sys/fs/cgroup";
  write_file(root.path() / "proc/self/cgroup", "1:cpu,cpuacct:/docker/a\n0::/outer/inner\n");
  write_file(groups / "outer/inner/cpu.max", "max 100000\n");
  write_file(groups / "cpu/cpu.cfs_quota_us", "-1\n");
  write_file(groups / "cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cores_in_cpu_quota(root.path()), std::nullopt);
  write_file(groups / "outer/cpu.max", "350000 100000\n");
  EXPECT_EQ(cores_in_cpu_quota(root.path()), 3);
  write_file(groups / "cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cores_in_cpu_quota(root.path()), 1);
}

}  // namespace
}  // namespace ahc
