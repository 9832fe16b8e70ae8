// What a build's compilers read and made. scripts/record-compile notes their calls.
#pragma once

#include <string>
#include <vector>

#include "store/snapshot.hpp"
#include "support/files.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

// The making of one program or object file. All paths are absolute.
struct Compilation {
  CompilerCall call{};
  std::string output{};
  std::string main{};   // the source with the main function; empty if there is none
  KeyValues sources{};  // path to content
  KeyValues stamps{};   // path to size and time: of the output, the compiler, its headers, and linked files
  std::vector<std::string> saved_meanwhile{};  // sources that may not be what the compiler read

  bool has_its_output() const;  // nobody has replaced or removed it
  bool is_current() const;      // a new call would make the same
};

// One run of a build command.
struct BuildRecord {
  std::vector<Compilation> compilations{};
  KeyValues watched{};  // the workspace's other code as it was before, which an unknown tool may have read
};

// The calls that are noted in `notes`, in no order.
std::vector<CompilerCall> noted_calls(const fs::path& notes);
std::vector<Compilation> noted_compilations(const fs::path& notes, const fs::path& workspace);

// Empty if the file is missing or damaged, which only costs a build.
BuildRecord read_record(const fs::path& file);
void write_record(const fs::path& file, const BuildRecord& record);

}  // namespace ahc
