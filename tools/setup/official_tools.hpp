// Recognises a contest's official tools: a Cargo project with gen, vis and, for an interactive problem, tester.
#pragma once

#include <optional>
#include <string>

#include "config/config.hpp"
#include "support/files.hpp"

namespace ahc {

// Whether there is a gen, a vis, a score or a tester, built or as a source.
bool has_official_programs(const fs::path& folder);

// Writes plain files only, and only below `folder`. Throws InputError for a damaged archive, one that would write
// elsewhere, or one that is too large.
void unpack_zip(const fs::path& zip, const fs::path& folder);

struct OfficialTools {
  fs::path folder;  // as ahc.toml spells it: relative to the workspace, or absolute
  fs::path workspace;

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
  KeyValues generator_options() const;  // those that take a value, by their keys for --set
};

// Builds the tools in a folder or a zip file. A zip is unpacked into tools/ if that name is free, or else into
// PROBLEM-tools/. If one of the two holds these very tools, that one is taken.
OfficialTools take_official_tools(const fs::path& given, const std::string& problem, const fs::path& workspace,
                                  ContestTools& tools);

}  // namespace ahc
