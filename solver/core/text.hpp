// A file's text together with the name that messages call it by.
#pragma once

#include <array>
#include <cstddef>
#include <istream>
#include <string>

#include "core/error.hpp"

namespace ahc {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
inline constexpr std::size_t kLargestText = 64 * kMebibyte;

struct Text {
  std::string name;
  std::string content;
};

// Reads to the end of the stream, and refuses one that runs past `limit` bytes.
inline Text read_text(std::istream& stream, const std::string& name = "<stdin>", std::size_t limit = kLargestText) {
  Text text{name, {}};
  std::array<char, 1 << 16> block;
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    text.content.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (text.content.size() > limit) {
      throw InputError({name}, "the file is larger than the limit of " + std::to_string(limit / kMebibyte) + " MiB");
    }
  }
  if (stream.bad()) throw InputError({name}, "the file cannot be read");
  return text;
}

}  // namespace ahc
