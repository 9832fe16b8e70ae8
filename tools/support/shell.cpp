#include "support/shell.hpp"

#include <algorithm>
#include <cassert>
#include <cctype>
#include <cstdlib>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "core/internal/utf8.hpp"
#include "support/process.hpp"

namespace ahc {
namespace {

constexpr std::string_view kShellBlanks = " \t";
constexpr std::string_view kShellSeparators = ";&|()\n";
constexpr std::string_view kShellRedirections = "<>";
constexpr std::string_view kShellExpansions = "$`*?[{~#!";

bool is_one_of(char character, std::string_view set) { return set.find(character) != std::string_view::npos; }

bool is_assignment(std::string_view word) {
  const auto is_name_character = [](unsigned char character) { return std::isalnum(character) || character == '_'; };
  const std::string_view::const_iterator end_of_name = std::find_if_not(word.begin(), word.end(), is_name_character);
  return end_of_name != word.begin() && end_of_name != word.end() && *end_of_name == '=';
}

// Reads from an opening quote at word.end to past the closing one.
void read_quoted(std::string_view command, ShellWord& word) {
  const char mark = command[word.end++];
  for (; word.end < command.size() && command[word.end] != mark; ++word.end) {
    const bool has_next = word.end + 1 < command.size();
    if (mark == '"' && command[word.end] == '\\' && has_next && is_one_of(command[word.end + 1], "$`\"\\")) {
      ++word.end;
    } else if (mark == '"' && is_one_of(command[word.end], "$`")) {
      word.is_literal = false;
    }
    word.text += command[word.end];
  }
  if (word.end++ == command.size()) throw InputError("the command " + quote(command) + " has an unclosed quote");
}

ShellWord read_shell_word(std::string_view command, std::size_t begin) {
  ShellWord word{begin, begin};
  if (const char* const home = std::getenv("HOME"); home != nullptr && command.substr(begin).starts_with("~/")) {
    word.text = home;
    ++word.end;
  }
  while (word.end < command.size()) {
    const char character = command[word.end];
    if (is_one_of(character, kShellBlanks) || is_one_of(character, kShellSeparators) ||
        is_one_of(character, kShellRedirections)) {
      break;
    }
    if (character == '\'' || character == '"') {
      read_quoted(command, word);
      continue;
    }
    if (character == '\\' && word.end + 1 < command.size()) ++word.end;
    if (is_one_of(character, kShellExpansions) || command[word.end] == '\n') word.is_literal = false;
    word.text += command[word.end++];
  }
  return word;
}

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

ShellLine split_shell_line(std::string_view command) {
  ShellLine line;
  bool expects_program = true;
  char redirection = 0;
  for (std::size_t at = 0; at < command.size();) {
    const char character = command[at];
    if (is_one_of(character, kShellRedirections)) {
      redirection = character;
      line.is_simple = false;
    } else if (is_one_of(character, kShellSeparators)) {
      expects_program |= redirection == 0;  // the & of 2>&1 separates nothing
      line.is_simple = false;
    } else if (character == '#') {
      line.is_simple = false;
      at = std::min(command.find('\n', at), command.size()) - 1;
    } else if (!is_one_of(character, kShellBlanks)) {
      ShellWord& word = line.words.emplace_back(read_shell_word(command, at));
      word.is_written = redirection == '>';
      word.is_program = expects_program && redirection == 0 && !is_assignment(command.substr(at));
      expects_program &= !word.is_program;
      line.is_simple &= word.is_literal && !expects_program;
      redirection = 0;
      at = word.end - 1;
    }
    ++at;
  }
  line.is_simple &= !line.words.empty();
  return line;
}

std::string shell_quote(std::string_view text) {
  const auto is_safe = [](unsigned char character) {
    return std::isalnum(character) || is_one_of(static_cast<char>(character), "_-+.,/:@%");
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_safe)) return std::string(text);
  return "'" + fill_placeholders(text, {{"'", R"('\'')"}}) + "'";
}

std::string shell_join(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_quote(word);
  return line;
}

std::string as_command_word(const std::filesystem::path& path) {
  const std::filesystem::path normal = path.lexically_normal();
  return shell_quote((normal.has_parent_path() ? normal : "." / normal).native());
}

std::vector<std::string> words_to_run(const std::string& command) {
  const ShellLine line = split_shell_line(command);
  const auto is_program_file = [](const std::string& name) {
    return name.find('/') != std::string::npos || find_on_path(name);
  };
  if (!line.is_simple || !is_program_file(line.words.front().text)) return {"/bin/sh", "-c", command};
  std::vector<std::string> words;
  words.reserve(line.words.size());
  for (const ShellWord& word : line.words) words.push_back(word.text);
  return words;
}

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
