// The bytes of a file, such as a table or a network's weights, as part of the program.
// Outside any function, AHC_EMBED(name, file) defines `name` as a std::span<const unsigned char>.
//
// The path is relative to the folder where the compiler runs. The bytes are aligned to 64.
// `ahc bundle` packs them as text, which takes 5 characters for 4 bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#ifdef __APPLE__
#define AHC_EMBED_SECTION(begin, end) "__TEXT,__const"
#else
#define AHC_EMBED_SECTION(begin, end) ".rodata\n.weak " begin "\n.weak " end
#endif

// With -flto, the sources that include one header end up in one assembly file.
#define AHC_EMBED_BETWEEN(begin, end, file)                                                                       \
  asm(".ifndef " begin "\n.pushsection " AHC_EMBED_SECTION(begin, end) "\n.balign 64\n" begin ": .incbin \"" file \
                                                                       "\"\n" end ": .popsection\n.endif")

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared
#define AHC_EMBED(name, file)                                                                                    \
  AHC_EMBED_BETWEEN("ahc_begin_" #name, "ahc_end_" #name, file);                                                 \
  extern const unsigned char ahc_begin_##name[] asm("ahc_begin_" #name), ahc_end_##name[] asm("ahc_end_" #name); \
  inline const std::span<const unsigned char> name = {ahc_begin_##name, ahc_end_##name}

// What `ahc bundle` writes in place of AHC_EMBED.
#define AHC_EMBED_PACKED(name, bytes, text)                              \
  alignas(64) inline std::uint32_t ahc_words_of_##name[(bytes) / 4 + 1]; \
  inline const std::span<const unsigned char> name = ahc::internal::unpack(text, ahc_words_of_##name, bytes)
// NOLINTEND(bugprone-macro-parentheses)

namespace ahc::internal {

// A word of 4 bytes is 5 digits in base 85, from '#' on. A block of 16 words has all their first digits, then all
// their second ones, and so on, in an order that lets Rust's slow constant evaluation decode 4 words at a time.
inline constexpr std::size_t kPackedBase = 85;
inline constexpr std::size_t kPackedDigits = 5;
inline constexpr std::size_t kPackedBlockWords = 16;
inline constexpr char kPackedZero = '#';

constexpr std::size_t place_of_digit(std::size_t word, std::size_t digit) {
  return (word / kPackedBlockWords * kPackedDigits + digit) * kPackedBlockWords + word % 4 * 4 + word / 4 % 4;
}

inline std::span<const unsigned char> unpack(const char* text, std::uint32_t* words, std::size_t bytes) {
  for (std::size_t word = 0; word * 4 < bytes; ++word) {
    std::size_t value = 0;
    for (std::size_t digit = 0; digit < kPackedDigits; ++digit)
      value = value * kPackedBase + static_cast<std::size_t>(text[place_of_digit(word, digit)] - kPackedZero);
    words[word] = static_cast<std::uint32_t>(value);
  }
  return {reinterpret_cast<const unsigned char*>(words), bytes};
}

}  // namespace ahc::internal
