// Lists made from other lists. C++20 has views for this, but no way to collect one in a vector.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace ahc {

auto mapped(const auto& items, auto convert) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(convert, *items.begin()))>> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(std::invoke(convert, item));
  return results;
}

auto filtered(auto items, auto is_wanted) {
  std::erase_if(items, std::not_fn(is_wanted));
  return items;
}

auto first_where(const auto& items, auto is_wanted) {
  const auto found = std::ranges::find_if(items, is_wanted);
  return found == items.end() ? std::nullopt : std::optional(*found);
}

// The upper one, of an even number.
auto median_of(auto numbers) {
  std::ranges::sort(numbers);
  return numbers[numbers.size() / 2];
}

template <class Item>
std::vector<Item> concatenated(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace ahc
