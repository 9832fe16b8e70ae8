#include <numeric>
#include <utility>

#include "problems/tiles/official.hpp"

namespace ahc::tiles {
namespace {

std::uint32_t next_pcg32(std::uint64_t& state) {
  state = state * 6364136223846793005U + 11634580027462260723U;
  return std::rotr(static_cast<std::uint32_t>((state >> 18 ^ state) >> 27), static_cast<int>(state >> 59));
}

void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  a += b;
  d = std::rotl(d ^ a, 16);
  c += d;
  b = std::rotl(b ^ c, 12);
  a += b;
  d = std::rotl(d ^ a, 8);
  c += d;
  b = std::rotl(b ^ c, 7);
}

// The random numbers of AtCoder's generators: Rust's ChaCha20Rng, seeded and drawn from as the rand crate does it.
class OfficialRng {
 public:
  explicit OfficialRng(std::uint64_t seed) {
    for (std::size_t word = kFirstKeyWord; word < kCounterWord; ++word) input_[word] = next_pcg32(seed);
  }

  // From [0, count): the high half of a random word times `count`, drawn again while the low half is in the biased
  // zone. The two widths use up different numbers of words, so they are not interchangeable.
  template <class Word>
  Word below(Word count) {
    const Word zone = (count << std::countl_zero(count)) - 1;
    while (true) {
      __uint128_t drawn = next_word();
      if constexpr (sizeof(Word) == sizeof(std::uint64_t)) drawn |= __uint128_t{next_word()} << 32;
      const __uint128_t product = drawn * count;
      if (static_cast<Word>(product) <= zone) return static_cast<Word>(product >> (8 * sizeof(Word)));
    }
  }

  void shuffle(auto& items) {
    for (auto count = static_cast<std::uint32_t>(items.size()); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

 private:
  // A ChaCha block is four constant words, eight of key, two of block counter and two of nonce.
  static constexpr std::size_t kFirstKeyWord = 4;
  static constexpr std::size_t kCounterWord = 12;
  static constexpr int kDoubleRounds = 10;

  using Block = std::array<std::uint32_t, 16>;

  std::uint32_t next_word() {
    if (words_used_ == words_.size()) next_block();
    return words_[words_used_++];
  }

  void next_block() {
    Block x = input_;
    // The block is a square of 4 x 4 words. A double round mixes its columns, and then its diagonals.
    for (int round = 0; round < kDoubleRounds; ++round) {
      for (int i = 0; i < 4; ++i) quarter_round(x[i], x[4 + i], x[8 + i], x[12 + i]);
      for (int i = 0; i < 4; ++i) quarter_round(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
    }
    for (std::size_t word = 0; word < x.size(); ++word) words_[word] = x[word] + input_[word];
    words_used_ = 0;
    if (++input_[kCounterWord] == 0) ++input_[kCounterWord + 1];
  }

  Block input_{0x61707865, 0x3320646E, 0x79622D32, 0x6B206574};
  Block words_{};
  std::size_t words_used_ = words_.size();
};

// Each cell's partner, or kNoCell.
std::vector<Cell> pair_cells(const Grid& grid, OfficialRng& rng) {
  std::vector<Cell> order(grid.cell_count());
  std::iota(order.begin(), order.end(), 0);
  rng.shuffle(order);

  std::vector<Cell> partner(order.size(), kNoCell);
  for (const Cell cell : order) {
    if (partner[cell] != kNoCell) continue;
    std::array directions{Direction::kLeft, Direction::kRight, Direction::kUp, Direction::kDown};
    rng.shuffle(directions);
    for (const Direction direction : directions) {
      const Cell other = grid.neighbour(cell, direction);
      if (other == kNoCell || partner[other] != kNoCell) continue;
      partner[cell] = other;
      partner[other] = cell;
      break;
    }
  }
  return partner;
}

}  // namespace

Input generate_input(std::uint64_t seed, int size) {
  OfficialRng rng(seed);
  Input input;
  input.size = size;
  const Grid grid = input.grid();
  const auto start_row = static_cast<int>(rng.below<std::uint64_t>(size));
  const auto start_column = static_cast<int>(rng.below<std::uint64_t>(size));
  input.start = grid.cell_at(start_row, start_column);

  const std::vector<Cell> partner = pair_cells(grid, rng);
  int next_id = 0;
  for (Cell cell = 0; cell < grid.cell_count(); ++cell) {
    const bool is_second_half = partner[cell] != kNoCell && partner[cell] < cell;
    input.tile.push_back(is_second_half ? input.tile[partner[cell]] : next_id++);
    input.points.push_back(static_cast<int>(rng.below<std::uint32_t>(kMostPoints + 1)));
  }
  return input;
}

}  // namespace ahc::tiles
