// Saves the sources behind a run, committed or not, and restores them.
#pragma once

#include "snapshot/compiler_call.hpp"
#include "snapshot/solver_build.hpp"
#include "snapshot/stored_files.hpp"
#include "store/records.hpp"

namespace ahc {

// What the compilers read, as it was then. No limit applies to it. Call it before any other file is collected.
void add_built_sources(FileCollector& files, const SolverBuild& build);

// For a build whose compiler we did not see.
void add_headers_in(FileCollector& files, const fs::path& folder);

// The library, and the workspace's text files (see list_source_files) within limits. Says what a limit leaves out.
void add_other_sources(FileCollector& files);

// Writes a solver's saved sources into a new or empty folder, for people to read.
void restore_sources(const FrozenSolver& solver, const fs::path& folder);

// Writes them as they lay when they were built, for a compiler. Returns the library's folder.
fs::path lay_out_sources(const Snapshot& snapshot, const FileTree& tree);

// The recipe's compiler call, on those copies. Precondition: it has one, and they are laid out.
ParsedCall call_in_tree(const Recipe& recipe, const FileTree& tree);

}  // namespace ahc
