// Finds the files that a solver runs from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/config.hpp"
#include "snapshot/stored_files.hpp"

namespace ahc {

// The file that the command starts. Throws InputError if it is missing, but only for a simple command: a longer one may
// make its program before it runs it.
std::optional<fs::path> program_of(const std::string& command, const fs::path& workspace);

// The words that name files, other than the system's and a virtual environment's.
std::vector<fs::path> files_named_by(const std::string& command, const fs::path& workspace);

// Whether the command starts a compiled program of the user's, and nothing else.
bool is_one_executable(const std::string& command, const fs::path& workspace);

// Adds files, and folders with all in them. Throws InputError if one is missing, or if they pass the limit.
void add_frozen_files(FileCollector& files, FileRole role, const std::vector<fs::path>& paths);

// Adds the workspace's scripts, modules, classes, jars and programs, but not the contest's tools. Returns the
// files and folders whose code stays live.
std::vector<std::string> add_workspace_code(FileCollector& files, const std::string& command,
                                            const ContestTools& tools);

}  // namespace ahc
