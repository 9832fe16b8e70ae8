// What the fuzzers and the quick seeded tests share. A property takes any bytes and throws if the code under test
// does anything but read them faithfully or refuse them clearly.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/utf8.hpp"
#include "core/text.hpp"

namespace ahc::fuzz {

inline void require(bool holds, const char* law) {
  if (!holds) throw std::logic_error(std::string("broken: ") + law);
}

// What `parse()` gives, or nothing if it refuses with a message that opens with `origin` and is safe to print.
template <class Parse>
auto unless_refused(std::string_view origin, Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    require(message.starts_with(origin), "a refusal names its file");
    require(printable(message) == message, "a refusal holds no control character or stray byte");
    return std::nullopt;
  }
}

// The arguments of || would not all be checked.
inline bool any_read(std::initializer_list<bool> reads) { return std::ranges::count(reads, true) > 0; }

struct Case {
  Text input;
  Text answer;
};

// An input, a '|', then an answer.
inline Case split_case(std::string_view bytes) {
  const std::size_t bar = bytes.find('|');
  const std::string_view answer = bar == std::string_view::npos ? "" : bytes.substr(bar + 1);
  return {{"in.txt", std::string(bytes.substr(0, bar))}, {"out.txt", std::string(answer)}};
}

// With no byte-order mark or carriage return yet.
inline bool is_plain(std::string_view text) {
  return !text.starts_with("\uFEFF") && text.find('\r') == std::string_view::npos;
}

// The same file from a Windows editor.
inline Text with_bom_and_crlf(const Text& text) {
  Text saved{text.name, "\uFEFF"};
  for (const char byte : text.content) saved.content += byte == '\n' ? "\r\n" : std::string(1, byte);
  return saved;
}

}  // namespace ahc::fuzz
