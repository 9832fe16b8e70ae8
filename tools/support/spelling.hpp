// The message for a name that is not among the known ones, with the nearest as a suggestion.
#pragma once

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "core/internal/utf8.hpp"

namespace ahc {

// Insertions, deletions, substitutions and swaps of neighbours. O(|a| |b|).
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t columns = b.size() + 1;
  std::vector<std::size_t> table((a.size() + 1) * columns);
  const auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * columns + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost(i, j) = i + j;
        continue;
      }
      cost(i, j) = std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + (a[i - 1] != b[j - 1])});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
    }
  }
  return cost(a.size(), b.size());
}

// The known name that `typed` is most likely a slip for, if any is near.
inline std::optional<std::string> nearest_name(std::string_view typed, const std::vector<std::string>& known) {
  std::optional<std::string> nearest;
  std::size_t too_far = typed.size() / 3 + 2;
  for (const std::string& name : known) {
    if (typed.size() >= name.size() + too_far) continue;
    if (const std::size_t distance = edit_distance(typed, name); distance < too_far) {
      too_far = distance;
      nearest = name;
    }
  }
  return nearest;
}

// unknown strategy 'baem'; did you mean 'beam'? (known: strip, beam)
inline std::string unknown_name(std::string_view kind, std::string_view typed, const std::vector<std::string>& known) {
  constexpr std::size_t kMostListed = 24;
  std::string message = concat({"unknown ", kind, " ", quote(typed)});
  if (const auto nearest = nearest_name(typed, known)) message += concat({"; did you mean ", quote(*nearest), "?"});
  if (known.empty()) return concat({message, " (there are none)"});
  if (known.size() > kMostListed) return message;
  for (const std::string& name : known)
    message += concat({&name == known.data() ? " (known: " : ", ", printable(name)});
  return concat({message, ")"});
}

// The item with that `name`. Throws InputError if there is none.
template <class Items>
const typename Items::value_type& find_named(const char* kind, const Items& items, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& item : items) {
    if (item.name == name) return item;
    names.emplace_back(item.name);
  }
  throw InputError(unknown_name(kind, name, names));
}

}  // namespace ahc
