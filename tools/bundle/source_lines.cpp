#include "bundle/source_lines.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>

namespace ahc::bundle {
namespace {

// The result ends with a line feed that no backslash continues.
std::string with_plain_line_ends(std::string text) {
  static const RE2 kLineEnd(R"(\r\n?)", RE2::Latin1);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  RE2::GlobalReplace(&text, kLineEnd, "\n");
  if (!text.ends_with('\n')) text += '\n';
  if (text.ends_with("\\\n")) text += '\n';  // or it would swallow the line that follows in the bundle
  return text;
}

// Takes one line from `rest`, and returns it with a space for each comment.
std::string take_code(re2::StringPiece& rest, const Place& place) {
  static const RE2 kContinuation(R"(\\\n)", RE2::Latin1);
  static const RE2 kComment(R"((?s)/\*.*?\*/|//(?:\\\n|[^\n])*)", RE2::Latin1);
  static const RE2 kRawStart(R"re((?:u8|[LuU])?R"([^(]*))re", RE2::Latin1);
  static const RE2 kOtherCode(R"re((?s)"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)re"  // unclosed in `#error don't`
                              R"re(|[^"'/\\\n]*[^\w"'/\\\n])re"  // plain text, less a word that a quote may follow
                              R"re(|\d[\w']*|\w+|.)re",
                              RE2::Latin1);
  std::string code;
  while (rest[0] != '\n') {
    const char* const begin = rest.data();
    if (RE2::Consume(&rest, kContinuation)) continue;
    if (RE2::Consume(&rest, kComment)) {
      code += ' ';
      continue;
    }
    if (opens_comment(rest)) throw InputError(place, "a comment starts here and never ends");
    if (std::string delimiter; RE2::Consume(&rest, kRawStart, &delimiter)) {
      const std::string closing = ")" + delimiter + '"';
      const std::size_t end = rest.find(closing);
      if (end == std::string::npos) throw InputError(place, "a raw string starts here and never ends");
      rest.remove_prefix(end + closing.size());
    } else {
      RE2::Consume(&rest, kOtherCode);
    }
    code.append(begin, rest.data());
  }
  rest.remove_prefix(1);
  return code;
}

}  // namespace

std::vector<SourceLine> split_source(const Text& source) {
  static const RE2 kDirective(R"((?s)#\s*(\w*)\s*(.*))", RE2::Latin1);
  if (source.content.find('\0') != std::string::npos)
    throw InputError({source.name}, "this is not UTF-8 text. Save the file as UTF-8");
  const std::string text = with_plain_line_ends(source.content);
  std::vector<SourceLine> lines;
  re2::StringPiece rest(text);
  for (std::size_t number = 1; !rest.empty(); number += std::ranges::count(lines.back().text, '\n')) {
    const char* const begin = rest.data();
    SourceLine& line = lines.emplace_back(SourceLine{number});
    line.code = boost::trim_copy(take_code(rest, {source.name, number}));
    line.text.assign(begin, rest.data());
    RE2::FullMatch(line.code, kDirective, &line.directive, &line.argument);
  }
  return lines;
}

bool mentions(std::string_view text, std::string_view name) {
  const auto continues_at = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(name); !name.empty() && at != std::string::npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !continues_at(at - 1)) && !continues_at(at + name.size())) return true;
  }
  return false;
}

}  // namespace ahc::bundle
