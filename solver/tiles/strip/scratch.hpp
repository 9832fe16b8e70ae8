// A list for hot loops that filter without branches: they write past its end, and then say where it now ends.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ahc::tiles::strip {

template <class Item>
class Scratch {
 public:
  // Room for `count` items, and for one more that is written but not kept. The items so far stay.
  Item* reserve(std::size_t count) {
    if (items_.size() <= count) items_.resize(2 * count + 1);
    return items_.data();
  }

  // The room that is there already, as last written.
  const Item* data() const { return items_.data(); }

  void end_at(const Item* end) { size_ = static_cast<std::size_t>(end - items_.data()); }

  std::size_t size() const { return size_; }
  std::span<Item> items() { return {items_.data(), size_}; }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace ahc::tiles::strip
