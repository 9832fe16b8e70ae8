#include "bundle/source_lines.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

namespace ahc::bundle {
namespace {

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::string_view without_outer_blanks(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string with_plain_line_ends(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r') {
      plain += text[at];
    } else if (!text.substr(at).starts_with("\r\n")) {
      plain += '\n';
    }
  }
  if (!plain.ends_with('\n')) plain += '\n';
  if (plain.ends_with("\\\n")) plain += '\n';  // or it would swallow the line that follows in the bundle
  return plain;
}

class LineSplitter {
 public:
  explicit LineSplitter(const Text& source) : name_(source.name), text_(with_plain_line_ends(source.content)) {
    if (text_.find('\0') != std::string::npos)
      throw InputError({name_}, "this is not UTF-8 text. Save the file as UTF-8");
  }

  std::vector<SourceLine> split() {
    std::vector<SourceLine> lines;
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      SourceLine line = classify(read_code());
      line.number = number_;
      line.text = text_.substr(begin, at_ - begin);
      number_ += std::count(line.text.begin(), line.text.end(), '\n');
      lines.push_back(std::move(line));
    }
    return lines;
  }

 private:
  static SourceLine classify(std::string_view code) {
    code = without_outer_blanks(code);
    if (!code.starts_with('#')) return {.code = std::string(code)};
    const std::string whole(code);
    code = without_outer_blanks(code.substr(1));
    const auto length = std::find_if_not(code.begin(), code.end(), is_word_character) - code.begin();
    return {.directive = std::string(code.substr(0, length)),
            .argument = std::string(without_outer_blanks(code.substr(length))),
            .code = whole};
  }

  // Reads past the line's end, and returns the line with a space for each comment.
  std::string read_code() {
    std::string code;
    while (text_[at_] != '\n') {
      const std::size_t begin = at_;
      if (looks_at("\\\n")) {
        at_ += 2;
      } else if (skip_comment()) {
        code += ' ';
      } else {
        skip_token();
        code.append(text_, begin, at_ - begin);
      }
    }
    ++at_;
    return code;
  }

  bool looks_at(std::string_view start) const { return std::string_view(text_).substr(at_).starts_with(start); }

  bool skip_comment() {
    if (looks_at("/*")) {
      at_ += 2;
      skip_past("*/", "comment");
      return true;
    }
    if (!looks_at("//")) return false;
    while (text_[at_] != '\n') at_ += looks_at("\\\n") ? 2 : 1;
    return true;
  }

  void skip_token() {
    if (text_[at_] == '"' || text_[at_] == '\'') {
      skip_quoted();
    } else if (is_word_character(text_[at_])) {
      skip_word();
    } else {
      ++at_;
    }
  }

  // A quote that is never closed, as in `#error don't`, ends with its line.
  void skip_quoted() {
    const char quote = text_[at_++];
    while (text_[at_] != quote && text_[at_] != '\n') at_ += text_[at_] == '\\' ? 2 : 1;
    if (text_[at_] == quote) ++at_;
  }

  void skip_word() {
    constexpr std::array<std::string_view, 5> kRawPrefixes{"R", "LR", "uR", "UR", "u8R"};
    const std::size_t begin = at_;
    const bool is_number = std::isdigit(static_cast<unsigned char>(text_[at_])) != 0;
    while (is_word_character(text_[at_]) || (is_number && text_[at_] == '\'')) ++at_;
    const std::string word = text_.substr(begin, at_ - begin);
    if (text_[at_] != '"' || std::find(kRawPrefixes.begin(), kRawPrefixes.end(), word) == kRawPrefixes.end()) return;
    const std::size_t delimiter = ++at_;
    skip_past("(", "raw string");
    skip_past(")" + text_.substr(delimiter, at_ - 1 - delimiter) + '"', "raw string");
  }

  void skip_past(const std::string& end, const std::string& what) {
    const std::size_t found = text_.find(end, at_);
    if (found == std::string::npos) throw InputError({name_, number_}, "a " + what + " starts here and never ends");
    at_ = found + end.size();
  }

  std::string name_;
  std::string text_;  // ends with a line feed that no backslash continues
  std::size_t at_ = 0;
  std::size_t number_ = 1;
};

}  // namespace

std::vector<SourceLine> split_source(const Text& source) { return LineSplitter(source).split(); }

bool mentions(std::string_view text, std::string_view name) {
  const auto continues_at = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(name); !name.empty() && at != std::string::npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !continues_at(at - 1)) && !continues_at(at + name.size())) return true;
  }
  return false;
}

std::vector<std::string> headers_tested_in(std::string_view source) {
  static const RE2 kTest(R"(__has_include\s*\(\s*["<]([^">\n]+))", RE2::Latin1);
  std::vector<std::string> names;
  re2::StringPiece rest(source.data(), source.size());
  for (std::string name; RE2::FindAndConsume(&rest, kTest, &name);) names.push_back(name);
  return names;
}

}  // namespace ahc::bundle
