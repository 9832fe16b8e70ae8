// The flags with which the judge compiles, and those for debugging.
#pragma once

#include <string>
#include <vector>

#include "snapshot/compiler_call.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

// Those of AtCoder's C++ judge that this compiler has.
std::vector<std::string> judges_flags(const std::string& compiler);

bool is_judges_macro(const std::string& name);

// Each macro's head, as NAME or NAME(x), and its value.
KeyValues defines_of(const ParsedCall& call);

inline constexpr const char* kDebugFlags =
    "-O1 -g -DLOCAL -DAHC_DEBUG -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

// The same sources, include paths and defines, with checks in place of speed. For Cargo it is a `cargo run`, and
// `output` is not used.
ParsedCall debug_call(ParsedCall call, const fs::path& output);

}  // namespace ahc
