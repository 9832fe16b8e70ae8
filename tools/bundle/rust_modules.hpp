// Replaces each `mod name;` of a Rust source by `mod name { ... }`, with the module's file between the braces.
#pragma once

#include <set>
#include <string>

#include "core/text.hpp"
#include "support/files.hpp"

namespace ahc::bundle {

// `folder` is that of `main`. Adds the files that went in to `files`. Throws InputError, with file and line, for a
// module that has no file.
std::string inline_modules(const Text& main, const fs::path& folder, std::set<fs::path>& files);

}  // namespace ahc::bundle
