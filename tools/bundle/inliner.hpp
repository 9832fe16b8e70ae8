// Puts a source's other files into it. A file that is missing or cannot be bundled is an InputError with file and line.
#pragma once

#include <set>
#include <string>

#include "bundle/bundle.hpp"

namespace ahc::bundle {

struct Inlined {
  std::string code;
  std::set<fs::path> own_files;         // absolute
  std::set<std::string> library_files;  // relative to the library
  std::string own_code;                 // without comments; for looking up names
  std::string library_code;
};

// Replaces the #include lines by the files that they name, each once. System includes stay as they are.
// No condition is evaluated, so a header under `#ifdef LOCAL` is inlined under it, and the judge skips it.
// The library's code is made short, and is shielded from the user's macros. `credit` is a comment for each stretch of
// it.
Inlined inline_includes(const Sources& sources, const Library& library, const std::string& credit);

// Replaces each `mod name;` of Rust by `mod name { ... }`. `folder` is that of `main`. Adds the modules' files to
// `files`.
std::string inline_modules(const Text& main, const fs::path& folder, std::set<fs::path>& files);

}  // namespace ahc::bundle
