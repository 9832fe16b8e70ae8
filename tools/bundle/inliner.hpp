// Replaces the #include lines of a source by the files that they name, each once. System includes stay as they are.
// No condition is evaluated, so a header under `#ifdef LOCAL` is inlined under it, and the judge skips it.
// The library's code is made short, and is shielded from the user's macros.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace ahc::bundle {

// The judge has these folders of headers, so an include of one stays as it is.
inline constexpr std::array kJudgesLibraries{"bits", "atcoder", "boost", "Eigen"};

// Where the build finds headers.
struct HeaderPlaces {
  std::vector<std::filesystem::path> searched{};  // -I
  std::vector<std::filesystem::path> quoted{};    // -iquote
  std::vector<std::string> forced{};              // -include
  std::filesystem::path build_folder{};
  std::filesystem::path root = "/";  // of restored sources; an absolute name is looked for below it
};

struct InlineOptions {
  std::filesystem::path library;  // searched last
  // The comments that open and close each stretch of the library's code.
  std::function<std::string(bool is_first)> library_opening;
  std::string library_closing;
};

struct Inlined {
  std::string code;
  std::set<std::filesystem::path> own_files;  // absolute
  std::set<std::string> library_files;        // relative to the library
  std::string own_code;                       // without comments; for looking up names
  std::string library_code;
};

// `folder` is where the includes of `main` are looked for. Throws InputError, with file and line, for a header that
// is missing or cannot be bundled.
Inlined inline_includes(const Text& main, const std::filesystem::path& folder,
                        const std::vector<std::filesystem::path>& more_sources, const HeaderPlaces& places,
                        const InlineOptions& options);

}  // namespace ahc::bundle
