#include "workspace/workspace.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace ahc {
namespace {

TEST(Workspace, ARequestOverridesTheFile) {
  const ScratchFolder folder;
  write_file(folder.path() / kConfigFile, "metric = 'log'\n[problems.maze]\nsettings = { size = 9, kinds = 2 }\n");
  const Workspace workspace(folder.path());
  const ChosenProblem problem = workspace.problem({.settings = {{"size", "11"}}});
  EXPECT_EQ(problem.key.name, "maze");
  EXPECT_EQ(problem.settings, (KeyValues{{"size", "11"}, {"kinds", "2"}}));
  EXPECT_EQ(workspace.metric("maze"), Metric::kLog);
  EXPECT_EQ(Workspace(folder.path(), Metric::kRank).metric("maze"), Metric::kRank);
  EXPECT_THROW(workspace.problem({"mase"}), InputError);
  EXPECT_THROW(Workspace(folder.path() / "missing"), InputError);
}

}  // namespace
}  // namespace ahc
