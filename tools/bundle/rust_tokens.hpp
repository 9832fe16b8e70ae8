// Splits Rust source into tokens, and leaves out its comments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace ahc::bundle {

// They point into `source`. `::` is one token. Throws InputError for a comment or raw string that never ends.
std::vector<std::string_view> rust_tokens(const Text& source);

Place place_in(const Text& source, const char* position);

// The text of a string literal, such as a file's name.
std::string text_of_literal(std::string_view token);

}  // namespace ahc::bundle
