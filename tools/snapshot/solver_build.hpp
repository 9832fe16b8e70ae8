// Runs a solver's build commands, and learns from the compilers what went into them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "snapshot/build_record.hpp"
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

// While it lives, no other process builds in this workspace, so the programs can be read as they were made.
class SolverBuild {
 public:
  explicit SolverBuild(BuildSite site) : site_(std::move(site)) {}

  // A command that is one compiler call is skipped if nothing has changed. Any command is run again if a source is
  // saved meanwhile. Its output goes to standard error. Throws if it fails. `solver` is the command that runs its
  // product.
  void run(const std::string& command, const std::string& solver);

  const std::vector<Compilation>& compilations() const { return compilations_; }
  const KeyValues& watched() const { return watched_; }  // see BuildRecord
  const std::string& doubt() const { return doubt_; }    // see Recipe

 private:
  BuildRecord build_until_settled(const std::string& command, BuildRecord record, fs::file_time_type built_at);

  BuildSite site_;
  Descriptor lock_;
  std::vector<Compilation> compilations_;
  KeyValues watched_;
  std::string doubt_;
};

// If `command` is one compiler call: that call, with its variables and patterns expanded. No compiler runs.
std::optional<CompilerCall> planned_call(const std::string& command, const BuildSite& site);

}  // namespace ahc
