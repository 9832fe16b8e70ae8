// Decides which versions of a contest's tools count as the same. The database remembers what each was taken for.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

struct VersionedContest {
  std::unique_ptr<Problem> rules;
  KeyValues new_versions;  // for Store::remember_tool_versions
};

// The first version that is seen keeps the fingerprint that earlier releases gave it. Programs that `tools_build` made
// from the same `tool_sources` are the same tools. To learn whether it made them, this may run it, unless it watches.
VersionedContest make_contest(const Workspace& workspace, const ChosenProblem& chosen, Store::Use use);

// For tools that have changed although their files have not. Returns the fingerprint that they have from now on.
std::string replace_fingerprint(Store& store, const std::string& fingerprint);
std::string latest_fingerprint(const Workspace& workspace, std::string fingerprint);

}  // namespace ahc
