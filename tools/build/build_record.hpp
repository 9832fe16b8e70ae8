// What a build's compilers read and made. record-compile notes their calls, and CMake and Ninja list theirs.
#pragma once

#include "store/snapshot.hpp"
#include "support/files.hpp"

namespace ahc {

// The making of one program or object file. All paths are absolute.
struct Compilation {
  CompilerCall call{};
  std::string output{};
  std::string output_stamp{};
  std::string main{};   // the source with the main function; empty if there is none
  KeyValues sources{};  // path to content
  KeyValues stamps{};   // of the compiler, its headers, linked files, and the folders that it searched (as "folder/")
  std::vector<std::string> saved_meanwhile{};  // sources that may not be what the compiler read

  bool has_its_output() const;  // nobody has replaced or removed it
  bool has_its_inputs() const;  // a new call would make the same
};

// One run of a build command.
struct BuildRecord {
  std::vector<Compilation> compilations{};
  KeyValues watched{};      // the workspace's other sources as they were before, which an unknown tool may have read
  std::string variables{};  // a hash of the environment
  bool has_run_make = false;
};

// The calls that are noted in the folder `notes`.
std::vector<CompilerCall> noted_calls(const fs::path& notes);

// What the build left alone is taken from `earlier`. CMake's folder is looked for in the calls, and above `programs`.
std::vector<Compilation> noted_compilations(const fs::path& notes, const fs::path& workspace,
                                            const std::vector<Compilation>& earlier,
                                            const std::vector<fs::path>& programs);

}  // namespace ahc
