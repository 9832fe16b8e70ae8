#include "support/shell.hpp"

#include <cctype>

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

class ShellReader {
 public:
  explicit ShellReader(std::string_view command) : command_(command) {}

  // Up to `closer`, which ends a substitution.
  ShellLine read_line(std::optional<char> closer = {}) {
    ShellLine line;
    bool expects_program = !is_in_arithmetic_;
    char redirection = 0;
    for (int open_groups = 0; at_ < command_.size() && (next() != closer || open_groups > 0);) {
      const char character = next();
      if (character == '#' && !is_in_arithmetic_) {
        line.is_simple = false;
        at_ = std::min(command_.find('\n', at_), command_.size());
      } else if (!ends_a_word(character)) {
        ShellWord& word = line.words.emplace_back(read_word(closer));
        word.is_inner = closer.has_value();
        word.is_written = redirection == '>';
        word.is_program = expects_program && redirection == 0 && !is_assignment(command_.substr(word.begin));
        expects_program &= !word.is_program;
        line.is_simple &= word.is_literal && !expects_program;
        redirection = 0;
      } else {
        if (is_one_of(character, kShellRedirections)) redirection = character;
        // The & of 2>&1 separates nothing.
        expects_program |= is_one_of(character, kShellSeparators) && redirection == 0 && !is_in_arithmetic_;
        line.is_simple &= is_one_of(character, kShellBlanks);
        open_groups += (character == '(') - (character == ')');
        ++at_;
      }
    }
    line.is_simple &= !line.words.empty();
    return line;
  }

 private:
  static bool ends_a_word(char character) {
    return is_one_of(character, kShellBlanks) || is_one_of(character, kShellSeparators) ||
           is_one_of(character, kShellRedirections);
  }

  char next() const { return command_[at_]; }
  bool comes(std::string_view text) const { return command_.substr(at_).starts_with(text); }

  [[noreturn]] void fail(const char* fault) const { throw InputError("the command " + quote(command_) + " " + fault); }

  ShellWord read_word(std::optional<char> closer) {
    ShellWord word{at_};
    if (const char* const home = std::getenv("HOME"); home != nullptr && comes("~/")) {
      word.text = home;
      ++at_;
    }
    char mark = 0;
    while (at_ < command_.size() && (mark != 0 || (!ends_a_word(next()) && next() != closer))) {
      if (mark == 0 ? is_one_of(next(), "'\"") : next() == mark) {
        mark = mark == 0 ? next() : '\0';
        ++at_;
      } else if (mark != '\'' && (comes("$(") || comes("`"))) {
        read_substitution(word);
      } else {
        read_character(word, mark);
      }
    }
    if (mark != 0) fail("has an unclosed quote");
    word.end = at_;
    return word;
  }

  void read_character(ShellWord& word, char mark) {
    if (next() == '{') word.braces.push_back({at_, mark, is_in_arithmetic_});
    if (mark != '\'' && next() == '\\' && at_ + 1 < command_.size()) {
      ++at_;
      if (mark == '"' && !is_one_of(next(), "$`\"\\")) word.text += '\\';
      word.is_literal &= next() != '\n';
    } else if (mark != '\'') {
      word.is_literal &= !is_one_of(next(), mark == '"' ? "$" : kShellExpansions);
      if (comes("${")) word.text += command_[at_++];
    }
    word.text += command_[at_++];
  }

  void read_substitution(ShellWord& word) {
    constexpr int kDeepest = 64;
    if (++depth_ > kDeepest) fail("has too many substitutions inside each other");
    const std::size_t begin = at_;
    const bool was_in_arithmetic = std::exchange(is_in_arithmetic_, comes("$(("));
    const bool is_backquote = comes("`");
    at_ += is_backquote ? 1 : 2;
    word.substitutions.push_back(read_line(is_backquote ? '`' : ')').words);
    if (at_++ == command_.size()) fail(is_backquote ? "has an unclosed `" : "has an unclosed $(");
    word.text += command_.substr(begin, at_ - begin);
    word.is_literal = false;
    is_in_arithmetic_ = was_in_arithmetic;
    --depth_;
  }

  std::string_view command_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool is_in_arithmetic_ = false;
};

void add_with_inner_words(const std::vector<ShellWord>& words, std::vector<ShellWord>& all) {
  for (const ShellWord& word : words) {
    all.push_back(word);
    for (const std::vector<ShellWord>& inner : word.substitutions) add_with_inner_words(inner, all);
  }
}

// A `cd` in a substitution ends with it.
void add_placed_words(const std::vector<ShellWord>& words, fs::path current, std::vector<PlacedWord>& found) {
  bool follows_cd = false;
  for (const ShellWord& word : words) {
    if (std::exchange(follows_cd, word.is_program && word.text == "cd")) {
      if (!word.is_literal) break;
      current /= word.text;
    } else if (!follows_cd) {
      found.push_back({word, current});
      for (const std::vector<ShellWord>& inner : word.substitutions) add_placed_words(inner, current, found);
    }
  }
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

ShellLine split_shell_line(std::string_view command) { return ShellReader(command).read_line(); }

std::vector<ShellWord> all_words_in(std::string_view command) {
  std::vector<ShellWord> all;
  add_with_inner_words(split_shell_line(command).words, all);
  return all;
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
  return mapped(line.words, &ShellWord::text);
}

std::vector<PlacedWord> placed_words(const std::string& command) {
  std::vector<PlacedWord> found;
  add_placed_words(split_shell_line(command).words, {}, found);
  return found;
}

std::vector<ShellWord> programs_in(const std::string& command) {
  return filtered(all_words_in(command), [](const ShellWord& word) { return word.is_program && word.text != "cd"; });
}

std::string with_replacements(const std::string& command, std::vector<Replacement> replacements) {
  std::ranges::stable_sort(replacements, {}, &Replacement::begin);
  std::string line;
  std::size_t copied = 0;
  for (const Replacement& replacement : replacements) {
    assert(copied <= replacement.begin && "the replacements do not overlap");
    line += command.substr(copied, replacement.begin - copied) + replacement.text;
    copied = replacement.end;
  }
  return line + command.substr(copied);
}

std::string with_paths_moved(const std::string& command, const PathMover& move) {
  const std::vector<ShellWord> words = all_words_in(command);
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
  return with_replacements(command, std::move(replacements));
}

}  // namespace ahc
