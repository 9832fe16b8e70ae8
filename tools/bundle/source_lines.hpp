// Splits C++ source into the lines that the preprocessor sees, and tells which are directives. It knows comments,
// literals, raw strings and continued lines, so that an #include inside any of them is left alone.
#pragma once

#include <vector>

#include "core/text.hpp"

namespace ahc::bundle {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct SourceLine {
  std::size_t number = 0;   // of its first physical line
  std::string text{};       // as written, with a line feed; a block comment may carry it over several lines
  std::string directive{};  // include, ifdef, ...; empty if it is none
  std::string argument{};   // what follows the directive, without comments
  std::string code{};       // without comments, and without white space around it
};

// Drops a byte-order mark and the CR of each CRLF. Throws InputError for a comment or raw string that never ends.
std::vector<SourceLine> split_source(const Text& source);

// For RE2's kind of string view, which lacks starts_with() in some releases.
bool opens_comment(const auto& rest) { return std::string_view(rest.data(), rest.size()).starts_with("/*"); }

// Whether `name` stands in `text` with no letter, digit or _ directly before or after it.
bool mentions(std::string_view text, std::string_view name);

}  // namespace ahc::bundle
