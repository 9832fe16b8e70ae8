// Recognises a contest's official tools: a Cargo project with gen, vis and, for an interactive problem, tester.
#pragma once

#include "setup/init.hpp"

namespace ahc {

// Whether there is a gen, a vis, a score or a tester, built or as a source.
bool has_official_programs(const fs::path& folder);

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

// The probes learn how the tools are called, from trial calls and from what the tools tell of themselves.

// Enters the command of `gen`, for the settings that are there. If no call works, the usual one is entered, and the
// doubt is returned. Throws InputError if the generator needs other settings, such as a problem letter.
std::optional<Doubt> learn_generator(const OfficialTools& official, ProblemConfig& config);

// Names the numbers on the first line of the inputs, unless they have names. Returns one input, to try the judges on.
// Throws InputError if there is none.
std::string learn_features(const OfficialTools& official, ProblemConfig& config);

// Enters the tester if it starts a solver, and then calls learn_scorer().
void learn_judges(const OfficialTools& official, const std::string& input, NewContest& contest);

// Enters the scorer, the visualizer and the score's pattern, to go with the contest's tester if it has one.
void learn_scorer(const OfficialTools& official, const std::string& input, NewContest& contest);

}  // namespace ahc
