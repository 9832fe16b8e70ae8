// Reads UTF-8 one character at a time, and makes users' text safe to quote in a message.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "core/internal/concat.hpp"

namespace ahc {

struct Character {
  char32_t code;
  std::size_t bytes;
};

// The character that `text` starts with; nothing if the text is empty or malformed there.
inline std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return Character{lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;
  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | static_cast<char32_t>(byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> kSmallestOfLength{0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallestOfLength[bytes] || code > 0x10FFFF || is_surrogate) return std::nullopt;
  return Character{code, bytes};
}

// Controls and the marks that reorder a line may not reach a terminal, nor the two non-characters an SVG.
constexpr bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

// `text` with control characters and stray bytes written as \xNN, apart from the characters in `keep`.
[[gnu::cold]] inline std::string printable(std::string_view text, std::string_view keep = "") {
  std::string result;
  while (!text.empty()) {
    const auto character = first_character(text);
    const std::string_view piece = text.substr(0, character ? character->bytes : 1);
    text.remove_prefix(piece.size());
    if (character && (!is_control(character->code) || keep.find(piece) != std::string_view::npos)) {
      append(result, {piece});
      continue;
    }
    for (const char byte : piece) {
      std::array<char, 8> escape{};
      std::snprintf(escape.data(), escape.size(), "\\x%02X", static_cast<unsigned char>(byte));
      append(result, {escape.data()});
    }
  }
  return result;
}

// Users' text as a message shows it: printable, in quotes, and cut when long.
[[gnu::cold]] inline std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t cut = text.size() < kLongest ? text.size() : kLongest;
  while (cut > 0 && cut < text.size() && (text[cut] & 0xC0) == 0x80) --cut;
  return concat({"'", printable({text.data(), cut}), cut < text.size() ? "...'" : "'"});
}

// Text as JSON has it: printable, and in double quotes.
[[gnu::cold]] inline std::string json_string(std::string_view text) {
  std::string result;
  for (const char byte : printable(text)) {
    append(result, {byte == '"' || byte == '\\' ? "\\" : "", {&byte, 1}});
  }
  return concat({"\"", result, "\""});
}

// Names the first character of a non-empty `text` so that an invisible one shows too: 'x' (U+0078).
inline std::string describe_first_character(std::string_view text) {
  const auto character = first_character(text);
  if (!character) return "the byte " + printable(text.substr(0, 1));
  std::array<char, 16> number{};
  std::snprintf(number.data(), number.size(), " (U+%04X)", static_cast<unsigned>(character->code));
  return quote(text.substr(0, character->bytes)) + number.data();
}

}  // namespace ahc
