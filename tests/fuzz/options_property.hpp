// Laws of the small parsers: the tokenizer, numbers, seed sets and `--where` filters.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/internal/numbers.hpp"
#include "core/tokenizer.hpp"
#include "fuzz/property.hpp"
#include "stats/expression.hpp"
#include "support/seed_set.hpp"

namespace ahc::fuzz {

inline std::size_t line_ends_in(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    count += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r'));
  }
  return count;
}

inline std::vector<std::string> words_of(const Text& text) {
  std::vector<std::string> words;
  Tokenizer tokens(text);
  while (const auto token = tokens.next()) {
    const auto before = std::string_view(text.content).substr(0, token->text.data() - text.content.data());
    require(token->line == 1 + line_ends_in(before), "a word knows its line");
    words.emplace_back(token->text);
  }
  return words;
}

inline void check_tokenizer(const Text& text) {
  const auto words = unless_refused(text.name, [&] { return words_of(text); });
  if (!words) return;
  require(words_of(with_bom_and_crlf(text)) == *words, "line ends do not change the words");
  Text spaced{text.name, ""};
  for (const std::string& word : *words) spaced.content += word + "\u3000";
  require(words_of(spaced) == *words, "a word is not empty and holds no white space");
  for (const std::string& word : *words) {
    if (const auto real = parse_real(word)) require(parse_real(real_to_string(*real)) == real, "a number reads back");
  }
}

inline bool check_seed_list(const Text& text) {
  const auto seeds = unless_refused(text.name, [&] { return parse_seed_list(text); });
  if (!seeds) return false;
  require(!seeds->empty() && seeds->size() <= kMostSeeds, "a set of seeds is neither empty nor past its limit");
  constexpr std::size_t kMostCompared = 200;
  if (seeds->size() > kMostCompared) return true;
  require(std::set(seeds->begin(), seeds->end()).size() == seeds->size(), "no seed comes twice");
  Text listed{text.name, ""};
  for (const Seed seed : *seeds) listed.content += std::to_string(seed) + "\n";
  require(parse_seed_list(with_bom_and_crlf(listed)) == *seeds, "seeds read back as written");
  return true;
}

inline bool check_filter(const std::string& expression) {
  const auto filter = unless_refused("", [&] { return Filter(expression); });
  if (!filter) return false;
  const CaseRef input{};
  const Features features{{"N", 30}};
  const CaseValues values{&input, &features};
  require(Filter(expression + " and N=30").keeps(values) == filter->keeps(values), "and true changes nothing");
  require(Filter(expression + " or N=30").keeps(values), "or true keeps the case");
  return true;
}

// Returns whether the bytes were read as seeds or as a filter.
inline bool check_options(std::string_view bytes) {
  const Text text{"seeds.txt", std::string(bytes)};
  check_tokenizer(text);
  return any_read({check_seed_list(text), check_filter(text.content)});
}

}  // namespace ahc::fuzz
