// What a C++ bundle gets in place of the build's -D and the runner's variables. None of it includes a header, since
// that would change what the user's own #pragma and #define lines do.
#pragma once

#include <string>
#include <vector>

#include "bundle/inliner.hpp"
#include "support/vocabulary.hpp"

namespace ahc::bundle {

struct Additions {
  std::string above{};  // only macros
  std::string below{};
  KeyValues defines{};  // those that are carried
  std::vector<std::string> warnings{};
};

// `defines` is nothing if the build is not known.
Additions additions_to(const Inlined& inlined, const std::optional<KeyValues>& defines, const KeyValues& settings);

}  // namespace ahc::bundle
