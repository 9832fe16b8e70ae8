// The words for an enum's values, in the order of the values, as users type them and as they are stored.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "support/spelling.hpp"

namespace ahc {

template <class Enum, std::size_t kCount>
struct EnumNames {
  std::string_view kind;
  std::array<std::string_view, kCount> names;

  std::string operator[](Enum value) const { return std::string(names.at(static_cast<std::size_t>(value))); }

  Enum parse(std::string_view name) const {
    for (std::size_t value = 0; value < kCount; ++value) {
      if (names[value] == name) return static_cast<Enum>(value);
    }
    throw InputError(unknown_name(kind, name, {names.begin(), names.end()}));
  }
};

}  // namespace ahc
