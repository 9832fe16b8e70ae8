// Joins the pieces of a message. A chain of operator+ is inlined at every use, and slows every submission's compile.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace ahc {

[[gnu::cold, gnu::noinline]] inline void append(std::string& text, std::initializer_list<std::string_view> pieces) {
  for (const std::string_view piece : pieces) text += piece;
}

[[gnu::cold, gnu::noinline]] inline std::string concat(std::initializer_list<std::string_view> pieces) {
  std::string text;
  append(text, pieces);
  return text;
}

}  // namespace ahc
