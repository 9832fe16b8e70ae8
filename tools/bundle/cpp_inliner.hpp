// Puts a source's other files into it. A file that is missing or cannot be bundled is an InputError with file and line.
#pragma once

#include "bundle/bundle.hpp"

namespace ahc::bundle {

struct Inlined {
  std::string code;
  std::set<std::string> library_files;  // relative to the library
  std::string own_code;                 // without comments; for looking up names
  std::string library_code;
  bool includes_itself = false;  // with #include __FILE__, so that all of it is read twice

  std::string only_once(const std::string& ending) const {
    return includes_itself && !ending.empty() ? "#if !__INCLUDE_LEVEL__\n" + ending + "#endif\n" : ending;
  }
};

// Replaces the #include lines by the files that they name, each once. System includes stay as they are.
// No condition is evaluated, so a header under `#ifdef LOCAL` is inlined under it, and the judge skips it.
// The library's code is made short, and is shielded from the user's macros. `credit` is a comment for each stretch of
// it. The user's own files and the sizes are noted in `bundle`.
Inlined inline_includes(const Sources& sources, const Library& library, const std::string& credit, Bundle& bundle);

}  // namespace ahc::bundle
