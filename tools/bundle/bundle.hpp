// A solver as one source file for the judge. In C++, its includes are inlined, its settings are fixed, and the
// library's part is marked with its licence and URL. In Rust, its modules are inlined. Any other file stays as it is.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "build/compiler_call.hpp"
#include "bundle/provenance.hpp"
#include "support/file_kinds.hpp"

namespace ahc::bundle {

// AtCoder's limit on a source file. A bundle is under it.
inline constexpr std::size_t kLargestBundle = std::size_t{512} << 10;

[[noreturn]] void refuse_size(const Place& place);

// The judge has these folders of headers, so an include of one stays as it is.
inline constexpr std::array kJudgesLibraries{"bits", "atcoder", "boost", "Eigen"};

struct Library {
  fs::path folder;
  std::string licence;
  Provenance provenance{};
  std::optional<std::string> url_setting{};
};

struct Sources {
  fs::path file{};  // the main one
  Text main{};
  std::optional<ParsedCall> compile{};      // the build's call, if that is known
  std::vector<fs::path> include_folders{};  // in the compiler's order, with those of the call
  fs::path root = "/";                      // of restored sources; an absolute name is looked for below it

  Language language() const { return file.has_extension() ? language_of(file) : Language::kCpp; }
  bool has_cpp_call() const { return compile && compile->compiler == Compiler::kCpp; }
};

struct Bundle {
  std::string code{};
  std::set<fs::path> files{};  // those that went in, as absolute paths
  std::vector<std::string> warnings{};
  KeyValues defines{};  // those that it carries
};

// `settings` are AHC_STRATEGY and the like.
Bundle make_bundle(const Sources& sources, const KeyValues& settings, const Library& library);

}  // namespace ahc::bundle
