// Adds a contest to a workspace: `ahc init`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "setup/contest_table.hpp"
#include "setup/solver_setup.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

struct ToolsInitRequest {
  std::string name;
  std::filesystem::path tools;  // a folder or a zip file
  Objective objective;
  std::optional<double> time_limit{};
  std::optional<Starter> starter = Starter::kStrategies;
  KeyValues settings{};
  std::optional<std::string> web_visualizer{};
};

// Returns false if the table has a marked line that must be corrected before any run.
bool init_from_tools(const Workspace& workspace, const ToolsInitRequest& request);

// Throws InputError if the name is taken or cannot be a problem's.
void check_new_name(const Workspace& workspace, const std::string& name);

// Gives the contest the commands that build its main file, and writes its table.
void add_contest(const Workspace& workspace, NewContest contest, std::optional<Starter> starter);

}  // namespace ahc
