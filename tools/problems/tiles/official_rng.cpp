#include "problems/tiles/official_rng.hpp"

#include <bit>

namespace ahc::tiles {
namespace {

// A ChaCha block is four constant words, eight of key, two of block counter and two of nonce.
constexpr std::size_t kFirstKeyWord = 4;
constexpr std::size_t kCounterWord = 12;
constexpr int kDoubleRounds = 10;

std::uint32_t next_pcg32(std::uint64_t& state) {
  state = state * 6364136223846793005U + 11634580027462260723U;
  return std::rotr(static_cast<std::uint32_t>((state >> 18 ^ state) >> 27), static_cast<int>(state >> 59));
}

inline void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  a += b;
  d = std::rotl(d ^ a, 16);
  c += d;
  b = std::rotl(b ^ c, 12);
  a += b;
  d = std::rotl(d ^ a, 8);
  c += d;
  b = std::rotl(b ^ c, 7);
}

// The high half of a random word times `count`, drawn again while the low half falls in the biased zone.
template <class Word, class DoubleWord, class Draw>
Word draw_below(Word count, Draw draw) {
  const Word zone = (count << std::countl_zero(count)) - 1;
  while (true) {
    const DoubleWord product = static_cast<DoubleWord>(draw()) * count;
    if (static_cast<Word>(product) <= zone) return static_cast<Word>(product >> (8 * sizeof(Word)));
  }
}

}  // namespace

OfficialRng::OfficialRng(std::uint64_t seed) : input_{0x61707865, 0x3320646E, 0x79622D32, 0x6B206574} {
  for (std::size_t word = kFirstKeyWord; word < kCounterWord; ++word) input_[word] = next_pcg32(seed);
}

std::uint32_t OfficialRng::below_32(std::uint32_t count) {
  return draw_below<std::uint32_t, std::uint64_t>(count, [this] { return next_word(); });
}

std::uint64_t OfficialRng::below_64(std::uint64_t count) {
  return draw_below<std::uint64_t, __uint128_t>(count, [this] {
    const std::uint64_t low = next_word();
    return low | std::uint64_t{next_word()} << 32;
  });
}

std::uint32_t OfficialRng::next_word() {
  if (words_used_ == words_.size()) next_block();
  return words_[words_used_++];
}

void OfficialRng::next_block() {
  Block x = input_;
  for (int round = 0; round < kDoubleRounds; ++round) {
    quarter_round(x[0], x[4], x[8], x[12]);
    quarter_round(x[1], x[5], x[9], x[13]);
    quarter_round(x[2], x[6], x[10], x[14]);
    quarter_round(x[3], x[7], x[11], x[15]);
    quarter_round(x[0], x[5], x[10], x[15]);
    quarter_round(x[1], x[6], x[11], x[12]);
    quarter_round(x[2], x[7], x[8], x[13]);
    quarter_round(x[3], x[4], x[9], x[14]);
  }
  for (std::size_t word = 0; word < x.size(); ++word) words_[word] = x[word] + input_[word];
  words_used_ = 0;
  if (++input_[kCounterWord] == 0) ++input_[kCounterWord + 1];
}

}  // namespace ahc::tiles
