// The random numbers of AtCoder's generators: Rust's ChaCha20Rng, seeded and drawn from as the rand crate does it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ahc::tiles {

class OfficialRng {
 public:
  explicit OfficialRng(std::uint64_t seed);

  // From [0, count). The two widths use up different numbers of words, so they are not interchangeable.
  std::uint32_t below_32(std::uint32_t count);
  std::uint64_t below_64(std::uint64_t count);

  template <class Item, std::size_t kExtent>
  void shuffle(std::span<Item, kExtent> items) {
    for (auto count = static_cast<std::uint32_t>(items.size()); count > 1; --count) {
      std::swap(items[count - 1], items[below_32(count)]);
    }
  }

 private:
  using Block = std::array<std::uint32_t, 16>;

  std::uint32_t next_word();
  void next_block();

  Block input_;
  Block words_{};
  std::size_t words_used_ = words_.size();
};

}  // namespace ahc::tiles
