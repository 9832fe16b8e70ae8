// Splits UTF-8 text into words that know their place. Linear time, and no copy of the text.
// White space includes CR, tabs, a byte-order mark, and the no-break and full-width spaces of pasted text.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/internal/numbers.hpp"
#include "core/internal/utf8.hpp"
#include "core/text.hpp"

namespace ahc {

struct Token {
  std::string_view text;
  std::size_t line = 0;
};

class Tokenizer {
 public:
  // The text must outlive the tokenizer and its tokens.
  explicit Tokenizer(const Text& text) : name_(text.name), content_(text.content) {}
  explicit Tokenizer(Text&&) = delete;

  bool at_end() {
    skip_space();
    return at_ == content_.size();
  }

  // The next word, on whichever line; nothing at the end of the text.
  std::optional<Token> next() {
    if (at_end()) return std::nullopt;
    const std::size_t begin = at_;
    while (skip_plain()) {
      const std::size_t bytes = bytes_unless_space();
      if (bytes == 0) break;
      at_ += bytes;
    }
    last_word_line_ = line_;
    return Token{content_.substr(begin, at_ - begin), line_};
  }

  // The words of the next line that has any; none at the end of the text.
  // Stops after `most` + 1 words, so that the caller sees a line that is too long without holding all of it.
  std::vector<Token> next_line(std::size_t most) {
    std::vector<Token> words;
    while (words.size() <= most && !at_end() && (words.empty() || line_ == words.front().line)) {
      if (const auto word = next()) words.push_back(*word);
    }
    return words;
  }

  // The next word, which must be there. `what` completes "expected ...".
  Token expect(std::string_view what) {
    if (const auto token = next()) return *token;
    fail_at_end(what);
  }

  template <std::integral Integer>
  Integer integer(const Token& token, std::string_view what, Integer low, Integer high) const {
    const auto value = parse_integer<Integer>(token.text);
    if (value && *value >= low && *value <= high) return *value;
    fail(token, "expected " + std::string(what) + ", a whole number from " + std::to_string(low) + " to " +
                    std::to_string(high) + ", but found " + quote(token.text));
  }

  // Blames the character `offset` bytes into the token.
  [[noreturn]] void fail(const Token& token, const std::string& cause, std::size_t offset = 0) const {
    const auto position = static_cast<std::size_t>(token.text.data() - content_.data()) + offset;
    throw InputError({name_, token.line, column_of(position)}, cause);
  }

  [[noreturn]] void fail_at_end(std::string_view expected) const {
    throw InputError({name_, last_word_line_}, "the file ends here; expected " + std::string(expected));
  }

 private:
  static constexpr bool is_plain(char byte) { return byte > ' ' && byte <= '~'; }

  static constexpr bool is_space(char32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == U'\u00A0' || code == U'\u3000' || code == U'\uFEFF';
  }

  Character current() const {
    const auto character = first_character(content_.substr(at_));
    // A zero byte is valid UTF-8, but in a text file it is half of a UTF-16 character.
    if (character && character->code != 0) return *character;
    throw InputError({name_, line_, column_of(at_)},
                     "the byte " + printable(content_.substr(at_, 1)) + " is not UTF-8 text. Save the file as UTF-8");
  }

  std::size_t bytes_unless_space() const {
    if (content_[at_] == ' ') return 0;
    const Character character = current();
    return is_space(character.code) ? 0 : character.bytes;
  }

  // Returns whether any text is left.
  bool skip_plain() {
    const std::string_view rest = content_.substr(at_);
    at_ += std::find_if_not(rest.begin(), rest.end(), [](char byte) { return is_plain(byte); }) - rest.begin();
    return at_ < content_.size();
  }

  void skip_space() {
    while (at_ < content_.size() && !is_plain(content_[at_])) {
      const Character character = content_[at_] == ' ' ? Character{' ', 1} : current();
      if (!is_space(character.code)) return;
      at_ += character.bytes;
      const bool is_lone_cr = character.code == '\r' && !content_.substr(at_).starts_with('\n');
      if (character.code == '\n' || is_lone_cr) ++line_;
    }
  }

  std::size_t column_of(std::size_t position) const {
    std::string_view before = content_.substr(0, position);
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    return 1 + static_cast<std::size_t>(std::count_if(before.begin(), before.end(), starts_character));
  }

  std::string_view name_;
  std::string_view content_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t last_word_line_ = 1;
};

// For text that another parser reads: refuses what is not UTF-8, in the same words as for every other file.
inline void require_utf8(const Text& text) {
  Tokenizer words(text);
  while (words.next()) {
  }
}

}  // namespace ahc
