// Just enough of the shell's grammar to see which files a command names, and to write words back safely.
#pragma once

#include "support/files.hpp"
#include "support/strings.hpp"

namespace ahc {

// A { that may open a placeholder: it is not escaped, and is not that of ${NAME}.
struct Brace {
  std::size_t at;
  char quote;  // the mark that it stands between, or 0
  bool is_in_arithmetic = false;
};

struct ShellWord {
  std::size_t begin = 0;  // where it stands in the command
  std::size_t end = 0;
  std::string text{};       // without quotes, and with ~/ expanded
  bool is_literal = true;   // has no variable, substitution or pattern
  bool is_program = false;  // the first word of a command, after any NAME=VALUE
  bool is_written = false;  // the target of > or >>
  bool is_inner = false;    // stands in a substitution
  std::vector<Brace> braces{};
  std::vector<std::vector<ShellWord>> substitutions{};  // the words of each $(...), $((...)) and `...`

  bool is_looked_up_on_path() const { return is_program && text.find('/') == std::string::npos; }
  bool may_name_a_file() const { return is_literal && !is_written && !is_looked_up_on_path(); }  // one that is read
};

struct ShellLine {
  std::vector<ShellWord> words;
  bool is_simple = true;  // one program and literal arguments: it means the same without a shell
};

// Throws InputError for a quote or a substitution that is never closed.
ShellLine split_shell_line(std::string_view command);

// Each word, followed by those of its substitutions.
std::vector<ShellWord> all_words_in(std::string_view command);

// One word that a shell reads back as `text`.
std::string shell_quote(std::string_view text);

std::string shell_join(const std::vector<std::string>& words);

// `path` as a word of a command in ahc.toml. It always has a slash, so that it is never looked for on PATH.
std::string as_command_word(const std::filesystem::path& path);

// The words that run `command`. A simple one skips the shell, which costs time and hides signals.
std::vector<std::string> words_to_run(const std::string& command);

struct PlacedWord : ShellWord {
  fs::path folder;  // where its command runs: absolute, or relative to the workspace

  fs::path path() const { return (folder / text).lexically_normal(); }
};

// Follows `cd`, as in `cd rust && ./solver`, and leaves those words out. Ends at a `cd` that it cannot follow.
std::vector<PlacedWord> placed_words(const std::string& command);

// The program words, other than `cd`.
std::vector<ShellWord> programs_in(const std::string& command);

struct Replacement {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

std::string with_replacements(const std::string& command, std::vector<Replacement> replacements);

// Gives the new place of an absolute path. `is_value` if the path follows `cd`, an option, or an = sign.
using PathMover = std::function<fs::path(const fs::path& path, bool is_value)>;

// Also moves the paths in lists such as CLASSPATH=a:b, after $HOME, and in the command of `sh -c`.
std::string with_paths_moved(const std::string& command, const PathMover& move);

}  // namespace ahc
