#include "bundle/rust_tokens.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "bundle/source_lines.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

// They nest.
void skip_block_comment(re2::StringPiece& rest, const Text& source) {
  const char* const begin = rest.data();
  int depth = 0;
  do {
    if (rest.empty()) throw InputError(place_in(source, begin), "a comment starts here and never ends");
    const int step = opens_comment(rest) - std::string_view(rest.data(), rest.size()).starts_with("*/");
    depth += step;
    rest.remove_prefix(step == 0 ? 1 : 2);
  } while (depth > 0);
}

// Takes the next token from the `rest` of `source`, past comments and white space. Empty at the end.
std::string_view take_token(re2::StringPiece& rest, const Text& source) {
  static const RE2 kSkipped(R"((?:\s|//[^\n]*)*)", RE2::Latin1);
  static const RE2 kRawStart(R"re([bc]?r(#*)")re", RE2::Latin1);
  // A quote that opens no character is that of a lifetime.
  static const RE2 kToken(R"re((?s)"(?:[^"\\]|\\.)*"|'(?:\\.[^'\n]*|[^'\\][\x80-\xbf]*)'|(?:r#)?[\w\x80-\xff]+|::|.)re",
                          RE2::Latin1);
  while (RE2::Consume(&rest, kSkipped) && opens_comment(rest)) skip_block_comment(rest, source);
  const char* const begin = rest.data();
  if (std::string hashes; RE2::Consume(&rest, kRawStart, &hashes)) {
    const std::size_t end = rest.find('"' + hashes);
    if (end == std::string::npos) throw InputError(place_in(source, begin), "a raw string starts here and never ends");
    rest.remove_prefix(end + 1 + hashes.size());
  } else {
    RE2::Consume(&rest, kToken);
  }
  return {begin, rest.data()};
}

}  // namespace

std::vector<std::string_view> rust_tokens(const Text& source) {
  std::vector<std::string_view> tokens;
  re2::StringPiece rest(source.content);
  while (!tokens.emplace_back(take_token(rest, source)).empty()) {
  }
  tokens.pop_back();
  return tokens;
}

Place place_in(const Text& source, const char* position) {
  return {source.name, 1 + static_cast<std::size_t>(std::count(source.content.data(), position, '\n'))};
}

std::string text_of_literal(std::string_view token) {
  const std::size_t begin = token.find('"') + 1;
  const std::string_view text = token.substr(begin, token.rfind('"') - begin);
  return token.starts_with('r') ? std::string(text) : fill_placeholders(text, {{"\\\\", "\\"}, {"\\\"", "\""}});
}

}  // namespace ahc::bundle
