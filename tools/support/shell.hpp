// Just enough of the shell's grammar to see which files a command names, and to write words back safely.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/placeholders.hpp"

namespace ahc {

struct ShellWord {
  std::size_t begin = 0;  // where it stands in the command
  std::size_t end = 0;
  std::string text{};       // without quotes, and with ~/ expanded
  bool is_literal = true;   // has no variable, substitution or pattern
  bool is_program = false;  // the first word of a command, after any NAME=VALUE
  bool is_written = false;  // the target of > or >>

  bool is_looked_up_on_path() const { return is_program && text.find('/') == std::string::npos; }
  bool may_name_a_file() const { return is_literal && !is_written && !is_looked_up_on_path(); }  // one that is read
};

struct ShellLine {
  std::vector<ShellWord> words;
  bool is_simple = true;  // one program and literal arguments: it means the same without a shell
};

// Throws InputError for a quote that is never closed.
ShellLine split_shell_line(std::string_view command);

// One word that a shell reads back as `text`.
std::string shell_quote(std::string_view text);

std::string shell_join(const std::vector<std::string>& words);

// `path` as a word of a command in ahc.toml. It always has a slash, so that it is never looked for on PATH.
std::string as_command_word(const std::filesystem::path& path);

// The words that run `command`. A simple one skips the shell, which costs time and hides signals.
std::vector<std::string> words_to_run(const std::string& command);

}  // namespace ahc
