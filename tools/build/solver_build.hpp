// Runs build commands, and learns from the compilers what went into them.
#pragma once

#include "build/build_record.hpp"
#include "support/core_sharing.hpp"
#include "support/descriptor.hpp"

namespace ahc {

// A build command finds the library's headers through this variable, so ahc.toml holds no path of an install.
inline constexpr const char* kLibraryVariable = "AHC_LIBRARY";

struct BuildSite {
  fs::path workspace;
  fs::path records;                    // a folder, for what each command was last built from
  std::vector<std::string> include{};  // as in ahc.toml
  bool may_build = true;

  std::vector<fs::path> include_folders() const;  // absolute
  KeyValues environment() const;
};

struct BuildStep {
  std::string command;
  std::function<KeyValues()> read_sources;  // all that a tool other than our compilers may read, by absolute path
  std::vector<fs::path> programs{};         // that it may make
  std::string announcement = "building the solver";
};

// While it lives, no other process builds in this workspace, so the programs can be read as they were made.
class SolverBuild {
 public:
  explicit SolverBuild(BuildSite site) : site_(std::move(site)) {}

  // A command that is one compiler call is skipped if nothing has changed. Any command is run again until its
  // products match the sources. Its output goes to standard error. Throws if it fails.
  void run(const BuildStep& step);

  const std::vector<Compilation>& compilations() const { return all_.compilations; }
  const KeyValues& watched() const { return all_.watched; }
  const std::string& doubt() const { return doubt_; }  // see Recipe

 private:
  BuildRecord build_until_settled(const BuildStep& step, BuildRecord record, fs::file_time_type built_at);

  BuildSite site_;
  Descriptor lock_;
  BuildRecord all_;
  std::string doubt_;
};

// Adds the free cores to the lease. Returns the variables that keep a build tool from using more.
KeyValues variables_for_parallel_build(CoreLease& lease);

// If `command` is one compiler call: that call, with its variables and patterns expanded. No compiler runs.
std::optional<CompilerCall> planned_call(const std::string& command, const BuildSite& site);

}  // namespace ahc
