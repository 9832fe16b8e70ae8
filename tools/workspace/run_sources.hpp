// Restores the sources behind a run.
#pragma once

#include "build/compiler_call.hpp"
#include "snapshot/private_copy.hpp"

namespace ahc {

// Writes a solver's saved files, other than compiled code, into a new or empty folder, for people to read.
void restore_sources(const FrozenSolver& solver, const fs::path& folder);

// Writes them as they lay when they were built, for a compiler. Returns the library's folder.
fs::path lay_out_sources(const Snapshot& snapshot, const FileTree& tree);

// The recipe's compiler call, on the copies that were laid out.
ParsedCall call_in_tree(const Recipe& recipe, const FileTree& tree);

// The main file of a built-in problem's solver, without the command line that needs Boost.
Text built_in_main(const std::string& problem);

}  // namespace ahc
