#include "bundle/rust_modules.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "bundle/bundle.hpp"
#include "core/utf8.hpp"
#include "support/format.hpp"

namespace ahc::bundle {
namespace {

// Gives the tokens of Rust source, without its comments and white space.
class RustTokens {
 public:
  explicit RustTokens(const Text& source) : source_(source), text_(source.content) {}

  std::size_t position() const { return at_; }  // past the last token
  Place place() const {
    return {source_.name, 1 + static_cast<std::size_t>(std::ranges::count(text_.substr(0, at_), '\n'))};
  }

  // Empty at the end.
  std::string_view next() {
    static const RE2 kSkipped(R"((?:\s|//[^\n]*)*)", RE2::Latin1);
    static const RE2 kRawStart(R"re([bc]?r(#*)")re", RE2::Latin1);
    // A quote that opens no character is that of a lifetime.
    static const RE2 kToken(R"re((?s)"(?:[^"\\]|\\.)*"|'(?:\\.[^'\n]*|[^'\\][\x80-\xbf]*)'|(?:r#)?[\w\x80-\xff]+|.)re",
                            RE2::Latin1);
    while (take(kSkipped) && text_.substr(at_).starts_with("/*")) skip_block_comment();
    const std::size_t begin = at_;
    if (std::string hashes; take(kRawStart, &hashes)) {
      const std::size_t end = text_.find('"' + hashes, at_);
      if (end == std::string::npos) throw InputError(place(), "a raw string starts here and never ends");
      at_ = end + 1 + hashes.size();
    } else {
      take(kToken);
    }
    return text_.substr(begin, at_ - begin);
  }

 private:
  bool take(const RE2& pattern, auto*... groups) {
    re2::StringPiece rest(text_.data() + at_, text_.size() - at_);
    const bool is_there = RE2::Consume(&rest, pattern, groups...);
    at_ = text_.size() - rest.size();
    return is_there;
  }

  // They nest.
  void skip_block_comment() {
    std::size_t end = at_ + 2;
    for (int depth = 1; depth > 0;) {
      if (end >= text_.size()) throw InputError(place(), "a comment starts here and never ends");
      const int step = text_.substr(end).starts_with("/*") - text_.substr(end).starts_with("*/");
      depth += step;
      end += step == 0 ? 1 : 2;
    }
    at_ = end;
  }

  const Text& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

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

class ModuleInliner {
 public:
  explicit ModuleInliner(std::set<fs::path>& files) : files_(files) {}

  // `folder` holds the source, and `children` the files of its modules.
  std::string run(const Text& source, const fs::path& folder, const fs::path& children) {
    RustTokens tokens(source);
    std::vector<fs::path> scopes{children};  // for each open brace
    std::string code;
    std::size_t copied = 0;
    ItemStart item;
    for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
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
        code += source.content.substr(copied, tokens.position() - 1 - copied);
        code += body_of(item, item.path().empty() ? scopes.back() : path_base, tokens.place());
        copied = tokens.position();
        if (code.size() >= kLargestBundle) refuse_size(tokens.place());
      }
      item = {};
    }
    return code + source.content.substr(copied);
  }

 private:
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
    if (++depth_ > kDeepestModule) throw InputError(place, "this module includes itself");
    files_.insert(fs::canonical(file));
    Text module = read_file(file);
    if (module.content.starts_with("\xEF\xBB\xBF")) module.content.erase(0, 3);
    const bool owns_folder = is_beside && item.path().empty();
    const std::string body = run(module, file.parent_path(), owns_folder ? folder / item.name() : file.parent_path());
    --depth_;
    return fmt::format(" {{\n{}{}}}", body, body.ends_with('\n') ? "" : "\n");
  }

  std::set<fs::path>& files_;
  int depth_ = 0;
};

}  // namespace

std::string inline_modules(const Text& main, const fs::path& folder, std::set<fs::path>& files) {
  return ModuleInliner(files).run(main, folder, folder);
}

}  // namespace ahc::bundle
