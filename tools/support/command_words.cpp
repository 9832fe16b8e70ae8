#include "support/command_words.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <optional>
#include <utility>

namespace ahc {
namespace {

ShellWord with_home_expanded(ShellWord word) {
  constexpr std::string_view kHome = "$HOME/";
  const char* const home = std::getenv("HOME");
  if (home == nullptr || word.is_literal || !word.text.starts_with(kHome)) return word;
  word.is_literal = word.text.find_first_of("$`*?[", 1) == std::string::npos;
  word.text.replace(0, kHome.size() - 1, home);
  return word;
}

// As a word for the shell. Nothing if no path in it has moved.
std::optional<std::string> moved_list(const std::string& list, const PathMover& move, bool is_value) {
  std::string word;
  bool has_moved = false;
  for (std::size_t begin = 0, end = 0; end < list.size(); begin = end + 1) {
    end = std::min(list.find_first_of(":=", begin), list.size());
    const fs::path part = list.substr(begin, end - begin);
    const fs::path moved = part.is_absolute() ? move(part, is_value || begin > 0) : part;
    has_moved |= moved != part;
    word += shell_quote(moved.native()) + list.substr(end, 1);
  }
  return has_moved ? std::optional(word) : std::nullopt;
}

}  // namespace

std::vector<PlacedWord> placed_words(const std::string& command) {
  std::vector<PlacedWord> found;
  fs::path current;
  bool follows_cd = false;
  for (const ShellWord& word : split_shell_line(command).words) {
    if (std::exchange(follows_cd, word.is_program && word.text == "cd")) {
      if (!word.is_literal) break;
      current /= word.text;
    } else if (!follows_cd) {
      found.push_back({word, current});
    }
  }
  return found;
}

std::vector<ShellWord> programs_in(const std::string& command) {
  std::vector<ShellWord> words = split_shell_line(command).words;
  std::erase_if(words, [](const ShellWord& word) { return !word.is_program || word.text == "cd"; });
  return words;
}

std::string with_replacements(const std::string& command, const std::vector<Replacement>& replacements) {
  std::string line;
  std::size_t copied = 0;
  for (const Replacement& replacement : replacements) {
    assert(copied <= replacement.begin && "the replacements are in order, and do not overlap");
    line += command.substr(copied, replacement.begin - copied) + replacement.text;
    copied = replacement.end;
  }
  return line + command.substr(copied);
}

std::string with_paths_moved(const std::string& command, const PathMover& move) {
  const std::vector<ShellWord> words = split_shell_line(command).words;
  std::vector<Replacement> replacements;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const ShellWord word = with_home_expanded(words[index]);
    const std::string before = index > 0 ? words[index - 1].text : "";
    if (!word.is_literal || word.is_written) continue;
    if (index > 1 && before == "-c" && words[index - 2].text.ends_with("sh")) {
      replacements.push_back({word.begin, word.end, shell_quote(with_paths_moved(word.text, move))});
    } else if (auto moved = moved_list(word.text, move, before == "cd" || before.starts_with('-'))) {
      replacements.push_back({word.begin, word.end, std::move(*moved)});
    }
  }
  return with_replacements(command, replacements);
}

}  // namespace ahc
