#include "bundle/rust_inliner.hpp"

#include <re2/re2.h>

#include <span>

#include "bundle/source_lines.hpp"
#include "core/tokenizer.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::bundle {
namespace {

// A constant of the type that include_bytes! gives. core/embed.hpp tells the format.
constexpr const char* kUnpacking = R"(::core::convert::identity({{
  const DIGITS: &[[u128; 5]; {0}] = unsafe {{ &::core::mem::transmute(*br"{2}") }};
  const WORDS: &[u128; {0} * 4] = &{{
    const LANES: u128 = u128::MAX / 0xffff_ffff;
    const LOW: u128 = LANES * 0xff;
    let (mut words, mut at) = ([0; {0} * 4], 0);
    while at < {0} * 4 {{
      let ([a, b, c, d, e], shift) = (DIGITS[at / 4], at % 4 * 8);
      let high = ((a >> shift & LOW) * 85 + (b >> shift & LOW)) * 85 + (c >> shift & LOW) - LANES * (35 * 7311);
      words[at] = high * 7225 + ((d >> shift & LOW) * 85 + (e >> shift & LOW) - LANES * (35 * 86));
      at += 1;
    }}
    words
  }};
  const BYTES: &[u8; {1}] = unsafe {{ &*WORDS.as_ptr().cast() }};
  BYTES
}}))";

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

// They point into `source`. `::` is one token. Throws InputError for a comment or raw string that never ends.
std::vector<std::string_view> rust_tokens(const Text& source) {
  std::vector<std::string_view> tokens;
  re2::StringPiece rest(source.content);
  while (!tokens.emplace_back(take_token(rest, source)).empty()) {
  }
  tokens.pop_back();
  return tokens;
}

// The text of a string literal, such as a file's name.
std::string text_of_literal(std::string_view token) {
  const std::size_t begin = token.find('"') + 1;
  const std::string_view text = token.substr(begin, token.rfind('"') - begin);
  return token.starts_with('r') ? std::string(text) : fill_placeholders(text, {{"\\\\", "\\"}, {"\\\"", "\""}});
}

// Of a cfg condition. The judge's machine may give other answers than ours about the platform.
struct Possibilities {
  bool may_hold = true;
  bool may_fail = true;
};

// The inside of a bracket, or a file.
struct Scope {
  fs::path modules;  // where the files of its modules are
  bool is_module = false;
  bool is_off = false;  // by a cfg attribute
  std::size_t item_start = 0;
  bool is_item_off = false;
  bool is_use_list = false;  // as in `use {a, b};`
};

struct CrateInliner {
  const Crate& crate;
  Bundle& bundle;
  InlinedCrate result{};
  int depth = 0;

  std::string module_ending() const {
    return crate.module.empty() ? "" : fmt::format("pub use crate::{}::*;\n", crate.externs());
  }
};

class FileInliner {
 public:
  // `folder` holds the file.
  FileInliner(CrateInliner& whole, const Text& source, fs::path folder, const Scope& top)
      : whole_(whole), source_(source), folder_(std::move(folder)), tokens_(rust_tokens(source)), scopes_{top} {}

  std::string run() {
    whole_.bundle.count(source_.name, source_.content.size());
    for (; at_ < tokens_.size(); ++at_) {
      const std::string_view word = token(0);
      if (word == "(" || word == "[" || word == "{") {
        open();
      } else if (word == ")" || word == "]" || word == "}") {
        close();
      } else if (word == ";" || (word == "," && comma_ends_item())) {
        if (word == ";" && token(-2) == "mod" && !is_off()) inline_module();
        end_item();
      } else if (word == "cfg" || word == "cfg_attr") {
        read_cfg();
      } else if (is_include()) {
        if (!is_off()) inline_include();
      } else {
        read_name();
      }
    }
    return with_replacements(source_.content, edits_);
  }

 private:
  std::string_view token(std::ptrdiff_t ahead) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : std::string_view();
  }
  std::size_t offset_of(const char* position) const { return position - source_.content.data(); }
  Place place() const { return place_in(source_, tokens_[std::min(at_, tokens_.size() - 1)].data()); }
  bool is_off() const { return scopes_.back().is_off || scopes_.back().is_item_off; }

  void replace(std::string_view first, std::string_view last, std::string text) {
    edits_.push_back({offset_of(first.data()), offset_of(last.data() + last.size()), std::move(text)});
  }

  // The tokens of the present item so far, with its attributes.
  std::span<const std::string_view> item() const {
    return std::span(tokens_).first(at_).subspan(scopes_.back().item_start);
  }

  // A comma ends a field, an argument or an arm. In a declaration, it may stand between < and >.
  bool comma_ends_item() const {
    constexpr std::array kKeywords{"fn", "impl", "struct", "enum", "trait", "type", "let", "const", "static"};
    return scopes_.back().is_item_off && std::ranges::find_first_of(item(), kKeywords) == item().end();
  }

  void end_item() {
    scopes_.back().item_start = at_ + 1;
    scopes_.back().is_item_off = false;
  }

  std::string module_name() const { return std::string(token(-1).substr(token(-1).starts_with("r#") ? 2 : 0)); }

  // From #[path = "..."]. Empty if the module has none.
  fs::path given_path() const {
    constexpr std::array<std::string_view, 3> kOpening{"[", "path", "="};
    const auto value = std::ranges::search(item(), kOpening).end();
    if (value == item().end()) return {};
    return (scopes_.back().modules == scopes_.front().modules ? folder_ : scopes_.back().modules) /
           text_of_literal(*value);
  }

  void open() {
    const bool is_module = token(0) == "{" && (token(-2) == "mod" || (token(-3) == "mod" && token(-2) == "$"));
    fs::path modules = scopes_.back().modules;
    if (is_module) modules = given_path().empty() ? modules / module_name() : given_path();
    scopes_.push_back({modules, is_module, is_off(), at_ + 1, false, token(-1) == "use"});
  }

  void close() {
    if (scopes_.size() == 1) return;
    if (scopes_.back().is_module) replace(token(0), token(0), whole_.module_ending().append(token(0)));
    scopes_.pop_back();
    if (token(0) == "}") end_item();
  }

  void read_cfg() {
    const bool is_attribute = token(0) == "cfg" && token(-1) == "[" && scopes_.size() > 1;
    const bool is_inner = token(-2) == "!";
    if (token(1) != "(" && (token(1) != "!" || token(2) != "(")) return;
    at_ += token(1) == "!" ? 2 : 1;
    open();
    if (read_condition().may_hold) return;
    scopes_.back().is_off = true;  // the rest of a cfg_attr
    if (!is_attribute) return;
    Scope& outer = scopes_[scopes_.size() - 3];
    (is_inner ? outer.is_off : outer.is_item_off) = true;
    outer.item_start = std::min(at_ + 1, tokens_.size());
  }

  // Takes the tokens after this one. An option that the build had becomes `all()`, which always holds.
  Possibilities read_condition() {
    ++at_;
    const std::string_view name = token(0);
    if (token(1) == "(") return read_combination(name);
    std::string option(name);
    if (token(1) == "=") option.append("=").append(tokens_[at_ = std::min(at_ + 2, tokens_.size() - 1)]);
    if (option.starts_with(R"(target_arch="wasm)")) return {false, true};
    if (name.starts_with("target_") || name == "unix" || name == "panic" || token(0) == "$") return {};
    const bool is_kept = whole_.crate.options.contains(option);
    if (is_kept) replace(name, token(0), "all()");
    const bool holds = is_kept || option == "true" || std::ranges::count(whole_.bundle.judge->rust_cfg, option) > 0;
    return {holds, !holds};
  }

  Possibilities read_combination(std::string_view kind) {
    const bool is_all = kind == "all";
    Possibilities whole{is_all, !is_all};
    for (++at_; token(1) != ")" && !token(1).empty(); at_ += token(1) == ",") {
      const auto [may_hold, may_fail] = read_condition();
      whole = is_all ? Possibilities{whole.may_hold && may_hold, whole.may_fail || may_fail}
                     : Possibilities{whole.may_hold || may_hold, whole.may_fail && may_fail};
    }
    ++at_;
    return kind == "not" ? Possibilities{whole.may_fail, whole.may_hold} : whole;
  }

  Text load(const fs::path& file) const {
    if (std::error_code no_file; !fs::is_regular_file(file, no_file))
      throw InputError(place(), "cannot find the file " + quote(file.lexically_proximate(folder_).native()));
    whole_.bundle.files.insert(fs::canonical(file));
    return whole_.crate.read(file);
  }

  std::string code_of(const fs::path& file, const Scope& top) {
    constexpr int kDeepest = 100;
    Text code = load(file);
    if (code.content.starts_with(kByteOrderMark)) code.content.erase(0, kByteOrderMark.size());
    if (!code.content.ends_with('\n')) code.content += '\n';
    if (++whole_.depth > kDeepest) throw InputError(place(), "this file includes itself");
    std::string inlined = FileInliner(whole_, code, file.parent_path(), top).run();
    --whole_.depth;
    return inlined;
  }

  void inline_module() {
    const fs::path folder = scopes_.back().modules / module_name();
    fs::path file = given_path();
    const bool owns_folder = file.empty();
    if (owns_folder) file = folder.native() + ".rs";
    if (std::error_code no_file; owns_folder && !fs::exists(file, no_file) && fs::exists(folder / "mod.rs", no_file))
      file = folder / "mod.rs";
    const std::string code = code_of(file, {owns_folder ? folder : file.parent_path(), true});
    replace(token(0), token(0), fmt::format(" {{\n{}{}}}", code, whole_.module_ending()));
  }

  bool is_include() const {
    return (token(0) == "include" || token(0) == "include_str" || token(0) == "include_bytes") && token(1) == "!" &&
           token(2) != "=" && (token(-1) != "::" || token(-2) == "std" || token(-2) == "core");
  }

  // Takes the tokens up to the macro's last bracket.
  fs::path included_file() {
    std::string name;
    int depth = 0;
    ++at_;
    do {
      ++at_;
      const std::string_view word = token(0);
      depth += (word == "(" || word == "[" || word == "{") - (word == ")" || word == "]" || word == "}");
      if (word == "\"CARGO_MANIFEST_DIR\"") {
        name += whole_.crate.package;
      } else if (word.find('"') != std::string::npos && token(-3) != "env") {
        name += text_of_literal(word);
      } else if (word.empty() || (word != "concat" && word != "env" && word.find_first_not_of("!,()[]{}") == 0)) {
        throw InputError(place(),
                         "to bundle this file, keep it in your project, and write its name without a variable");
      }
    } while (depth > 0);
    return folder_ / name;
  }

  void inline_include() {
    const std::string_view macro = token(0);
    const std::string_view first = token(token(-1) == "::" ? -2 - (token(-3) == "::") : 0);
    const bool is_item = scopes_.back().is_module && std::ranges::count(item(), ":") == 0;  // a constant has a type
    const fs::path file = included_file();
    if (macro == "include") {
      const std::string code = code_of(file, {file.parent_path(), is_item});
      at_ += is_item && token(1) == ";";
      replace(first, token(0), is_item ? code : "(" + code + ")");
      return is_item ? end_item() : void();
    }
    const Text data = load(file);
    if (macro == "include_str") require_utf8(data);
    const std::string digits = macro == "include_str" ? escaped(data.content) : packed(data.content);
    whole_.bundle.count(data.name, digits.size());
    constexpr std::size_t kBlockDigits = 80;
    replace(first, token(0),
            macro == "include_str"
                ? digits
                : fmt::format(kUnpacking, digits.size() / kBlockDigits, data.content.size(), digits));
  }

  void read_name() {
    const Crate& crate = whole_.crate;
    const std::string name(token(0));
    const bool is_extern_crate = token(-2) == "extern" && token(-1) == "crate";
    // As in `::rand::random()`, but not `a::rand` or `<A>::rand`.
    const bool is_absolute =
        token(-1) == "::" && (at_ < 2 || token(-2).end() != token(-1).begin() || token(-2).find_first_of("([{<&") == 0);
    const bool is_listed = scopes_.back().is_use_list && (token(-1) == "{" || token(-1) == ",");
    const bool is_first = token(-1) == "use" || is_listed || (token(1) == "::" && (token(-1) != "::" || is_absolute));
    if ((is_first || is_extern_crate) && !is_off() && !whole_.result.first_names.contains(name))
      whole_.result.first_names[name] = place().to_string();
    if (token(-2) == "macro_rules" && scopes_.back().is_module && !is_off() &&
        std::ranges::count(item(), "macro_export") > 0)
      whole_.result.exported_macros[name] = place().to_string();
    if (token(-1) == "mod") whole_.result.modules.insert(name);
    if (crate.module.empty()) return;
    if (name == "crate" && (token(1) == "::" || token(1) == "as"))
      replace(token(0), token(0), "crate::" + crate.module);
    if (is_absolute && is_first && crate.own_dependencies.contains(name))
      replace(token(-1), token(-1), "crate::" + crate.externs() + "::");
    if (is_extern_crate && !is_off()) move_extern_crate(name);
  }

  // Only the bundle's root can load a crate's macros, or give its name to all modules.
  void move_extern_crate(const std::string& name) {
    const auto loading = std::ranges::find(item(), "macro_use");
    whole_.result.extern_crates.push_back(
        {name, std::string(token(token(1) == "as" ? 2 : 0)), loading != item().end()});
    if (loading != item().end()) replace(*loading, *loading, loading[1] == "(" ? "allow" : "allow()");
    if (name == "self") replace(token(-2), token(0), "use crate::" + whole_.crate.module);
    if (whole_.crate.own_dependencies.contains(name))
      replace(token(-2), token(0), fmt::format("use crate::{}::{}", whole_.crate.externs(), name));
    end_item();
  }

  CrateInliner& whole_;
  const Text& source_;
  fs::path folder_;
  std::vector<std::string_view> tokens_;
  std::size_t at_ = 0;
  std::vector<Scope> scopes_;
  std::vector<Replacement> edits_;
};

}  // namespace

InlinedCrate inline_crate(const Crate& crate, const Text& root, Bundle& bundle) {
  CrateInliner whole{crate, bundle};
  const fs::path folder = crate.file.parent_path();
  whole.result.code = FileInliner(whole, root, folder, {folder, true}).run();
  if (!crate.module.empty()) whole.result.code += "\n" + whole.module_ending();
  return whole.result;
}

}  // namespace ahc::bundle
