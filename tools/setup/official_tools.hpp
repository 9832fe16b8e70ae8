// Recognises a contest's official tools: a Cargo project with gen, vis and, for an interactive problem, tester.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "config/config.hpp"

namespace ahc {

// `folder`, or the folder of tools just inside it. Throws InputError, naming `origin`, if there are none.
std::filesystem::path find_tools_folder(const std::filesystem::path& folder, const std::string& origin);

// Unpacks the tools into a new folder of the workspace: tools/ if that name is free, else PROBLEM-tools/.
std::filesystem::path unpack_tools(const std::filesystem::path& zip, const std::string& problem,
                                   const std::filesystem::path& workspace);

// From here on, `folder` is as ahc.toml spells it: relative to the workspace, or absolute.

// Runs Cargo unless the programs are there, and enters in `tools` how to build them again.
void build_official_tools(const std::filesystem::path& folder, const std::filesystem::path& workspace,
                          ContestTools& tools);

// The start of a command that runs gen, vis or tester, if that is built.
std::optional<std::string> official_program(const std::filesystem::path& folder, const std::string& name,
                                            const std::filesystem::path& workspace);

// Builds the tools, and tries them to see how they are called. Leaves out only the objective.
ContestTools describe_official_tools(const std::filesystem::path& folder, const std::filesystem::path& workspace);

}  // namespace ahc
