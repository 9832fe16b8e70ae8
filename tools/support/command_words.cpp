#include "support/command_words.hpp"

#include <utility>

namespace ahc {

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
    line += command.substr(copied, replacement.begin - copied) + replacement.text;
    copied = replacement.end;
  }
  return line + command.substr(copied);
}

}  // namespace ahc
