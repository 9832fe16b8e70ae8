#include <re2/re2.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "bundle/inliner.hpp"
#include "bundle/source_lines.hpp"
#include "core/internal/utf8.hpp"
#include "support/format.hpp"

namespace ahc::bundle {
namespace {

Place place_in(const Text& source, const char* position) {
  return {source.name, 1 + static_cast<std::size_t>(std::count(source.content.data(), position, '\n'))};
}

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
  static const RE2 kToken(R"re((?s)"(?:[^"\\]|\\.)*"|'(?:\\.[^'\n]*|[^'\\][\x80-\xbf]*)'|(?:r#)?[\w\x80-\xff]+|.)re",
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

// The tokens since the last item ended: a module's attributes, then `mod` and its name.
struct ItemStart {
  std::vector<std::string_view> tokens;

  bool is_module() const { return tokens.size() >= 2 && tokens[tokens.size() - 2] == "mod"; }
  std::string name() const { return std::string(tokens.back().substr(tokens.back().starts_with("r#") ? 2 : 0)); }
  bool is_conditional() const { return std::ranges::count(tokens, "cfg") > 0; }

  // That of #[path = "..."], or nothing.
  std::string path() const {
    constexpr std::array<std::string_view, 3> kOpening{"[", "path", "="};
    const auto value = std::ranges::search(tokens, kOpening).end();
    if (value == tokens.end() || value->size() < 2) return "";
    const std::size_t begin = value->find('"') + 1;
    return std::string(value->substr(begin, value->rfind('"') - begin));
  }
};

struct ModuleInliner {
  std::set<fs::path>& files;
  int depth = 0;

  // `folder` holds the source, and `children` the files of its modules.
  std::string run(const Text& source, const fs::path& folder, const fs::path& children) {
    re2::StringPiece rest(source.content);
    std::vector<fs::path> scopes{children};  // for each open brace
    std::string code;
    const char* copied = rest.data();
    ItemStart item;
    for (std::string_view token = take_token(rest, source); !token.empty(); token = take_token(rest, source)) {
      const fs::path path_base = scopes.back() == children ? folder : scopes.back();
      if (token == "{") {
        fs::path inner = scopes.back();
        if (item.is_module()) inner = item.path().empty() ? inner / item.name() : path_base / item.path();
        scopes.push_back(inner);
      } else if (token == "}") {
        scopes.resize(std::max<std::size_t>(scopes.size() - 1, 1));
      } else if (token != ";") {
        item.tokens.push_back(token);
        continue;
      } else if (item.is_module() && !item.name().starts_with('$')) {
        const Place place = place_in(source, token.data());
        code.append(copied, token.data());
        code += body_of(item, item.path().empty() ? scopes.back() : path_base, place);
        copied = rest.data();
        if (code.size() >= kLargestBundle) refuse_size(place);
      }
      item = {};
    }
    return code.append(copied, rest.data());
  }

  std::string body_of(const ItemStart& item, const fs::path& folder, const Place& place) {
    constexpr int kDeepestModule = 100;
    const fs::path beside = folder / (item.path().empty() ? item.name() + ".rs" : item.path());
    std::error_code no_file;
    const bool is_beside = fs::is_regular_file(beside, no_file);
    const fs::path file = is_beside ? beside : folder / item.name() / "mod.rs";
    if (!fs::is_regular_file(file, no_file)) {
      if (item.is_conditional()) return ";";
      throw InputError(place, "cannot find the file of the module " + quote(item.name()));
    }
    if (++depth > kDeepestModule) throw InputError(place, "this module includes itself");
    files.insert(fs::canonical(file));
    Text module = read_file(file);
    if (module.content.starts_with(kByteOrderMark)) module.content.erase(0, kByteOrderMark.size());
    const bool owns_folder = is_beside && item.path().empty();
    const std::string body = run(module, file.parent_path(), owns_folder ? folder / item.name() : file.parent_path());
    --depth;
    return fmt::format(" {{\n{}{}}}", body, body.ends_with('\n') ? "" : "\n");
  }
};

}  // namespace

std::string inline_modules(const Text& main, const fs::path& folder, std::set<fs::path>& files) {
  return ModuleInliner{files}.run(main, folder, folder);
}

}  // namespace ahc::bundle
