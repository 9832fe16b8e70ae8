// Recognises a contest's official tools: a Cargo project with gen, vis and, for an interactive problem, tester.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "config/config.hpp"
#include "support/files.hpp"

namespace ahc {

// `folder`, or the folder of tools just inside it. Throws InputError, naming `origin`, if there are none.
fs::path find_tools_folder(const fs::path& folder, const std::string& origin);

// Whether there is a gen, a vis, a score or a tester, built or as a source.
bool has_official_programs(const fs::path& folder);

// Unpacks the tools into a new folder of the workspace: tools/ if that name is free, else PROBLEM-tools/.
// If one of the two holds these very tools, that one is taken.
struct UnpackedTools {
  fs::path folder;
  bool is_new;
};
UnpackedTools unpack_tools(const fs::path& zip, const std::string& problem, const fs::path& workspace);

class OfficialTools {
 public:
  // `folder` is as ahc.toml spells it: relative to the workspace, or absolute.
  OfficialTools(fs::path folder, fs::path workspace) : folder_(std::move(folder)), workspace_(std::move(workspace)) {}

  const fs::path& folder() const { return folder_; }
  const fs::path& workspace() const { return workspace_; }

  // Runs Cargo unless the programs are there, and enters in `tools` how to build them again.
  void build(ContestTools& tools) const;

  // Of gen, vis, score or tester, spelled like the folder. Empty if it is not built.
  fs::path path_of(const std::string& name) const;

  // The start of a command that runs it.
  std::optional<std::string> program(const std::string& name) const;

  // What the tools tell of themselves. Each is empty if there is none.
  std::string help(const std::string& name) const;
  std::string source_of(const std::string& name) const;
  std::string readme() const;

 private:
  fs::path folder_;
  fs::path workspace_;
};

}  // namespace ahc
