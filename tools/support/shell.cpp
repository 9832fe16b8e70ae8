#include "support/shell.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "core/error.hpp"
#include "core/utf8.hpp"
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

}  // namespace ahc
