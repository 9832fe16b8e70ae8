// Replaces the #include lines of a source by the files that they name, each once. System includes stay as they are.
// No condition is evaluated, so a header under `#ifdef LOCAL` is inlined under it, and the judge skips it.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "core/text.hpp"

namespace ahc::bundle {

struct InlineOptions {
  std::filesystem::path library;  // searched after the including file's own folder
  // The comments that open and close each stretch of the library's code.
  std::function<std::string(bool is_first)> library_opening;
  std::string library_closing;
};

struct Inlined {
  std::string code;
  std::set<std::filesystem::path> own_files;  // absolute
  std::set<std::string> library_files;        // relative to the library
};

// `folder` is where the includes of `main` are looked for. Throws InputError, with file and line, for a header that
// is missing or cannot be bundled.
Inlined inline_includes(const Text& main, const std::filesystem::path& folder, const InlineOptions& options);

}  // namespace ahc::bundle
