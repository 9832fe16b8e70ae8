// The bytes of a file, such as a table or a network's weights, as part of the program.
// Outside any function, AHC_EMBED(name, file) defines `name` as a std::span<const unsigned char>.
//
// The file is looked for in the folder where the compiler runs, and then in its -I folders. The bytes are aligned
// to 64. `ahc bundle` packs them as text, which takes 5 characters for 4 bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#ifdef __APPLE__
#define AHC_EMBED_START(symbol) ".pushsection __TEXT,__const\n"
#else
#define AHC_EMBED_START(symbol) ".pushsection .rodata\n.weak " symbol ", " symbol "_end\n"
#endif

#define AHC_EMBED(name, file)                                                                                       \
  asm(AHC_EMBED_START("ahc_" #name) ".balign 64\nahc_" #name ":\n.incbin \"" file "\"\nahc_" #name                  \
                                    "_end:\n"                                                                       \
                                    ".popsection");                                                                 \
  extern const unsigned char ahc_begin_of_##name[] asm("ahc_" #name), ahc_end_of_##name[] asm("ahc_" #name "_end"); \
  inline const std::span<const unsigned char> name(ahc_begin_of_##name, ahc_end_of_##name)

// What `ahc bundle` writes in place of AHC_EMBED.
#define AHC_EMBED_PACKED(name, bytes, text)                              \
  alignas(64) inline std::uint32_t ahc_words_of_##name[(bytes) / 4 + 1]; \
  inline const std::span<const unsigned char> name = ahc::internal::unpack(text, ahc_words_of_##name, bytes)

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
