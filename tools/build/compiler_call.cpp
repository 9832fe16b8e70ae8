#include "build/compiler_call.hpp"

#include <re2/re2.h>

#include <cassert>

#include "support/file_kinds.hpp"

namespace ahc {
namespace {

bool is_launcher(const fs::path& program) { return program.filename() == "ccache" || program.filename() == "sccache"; }

// The option's name if it takes a value, and what is left of the word.
std::optional<std::pair<std::string, std::string>> option_with_value(const std::string& word, Compiler compiler) {
  static const RE2 kOfCpp(
      "(-isystem|-iquote|-idirafter|-include|-imacros|-isysroot|-Xlinker|-Xpreprocessor|-arch|-target|-M[FTQ]|-["
      "IDULlox])(.*)");
  static const RE2 kOfRust(
      "(?:(--(?:edition|cfg|extern|crate-name|target|target-dir|out-dir|bin|example|package|profile|features|"
      "manifest-path|config|jobs|color))(?:$|=)|(-[oCLlAWDFpjZ]))(.*)");
  std::string name;
  std::string short_name;
  std::string rest;
  const bool takes_value = compiler == Compiler::kCpp ? RE2::FullMatch(word, kOfCpp, &name, &rest)
                                                      : RE2::FullMatch(word, kOfRust, &name, &short_name, &rest);
  return takes_value ? std::optional(std::pair(name + short_name, rest)) : std::nullopt;
}

}  // namespace

std::optional<Compiler> compiler_named(const fs::path& program) {
  static const RE2 kCpp(R"((.*-)?(g\+\+|gcc|clang\+\+|clang|c\+\+|cc)(-[\d.]+)?)");
  const std::string name = program.filename();
  if (name == "cargo") return Compiler::kCargo;
  if (name == "rustc") return Compiler::kRustc;
  return is_launcher(name) || RE2::FullMatch(name, kCpp) ? std::optional(Compiler::kCpp) : std::nullopt;
}

bool CompilerOption::is_source() const { return name.empty() && language_of(*value) != Language::kOther; }

ParsedCall::ParsedCall(const CompilerCall& call) : folder(call.folder) {
  assert(!call.words.empty());
  auto word = call.words.begin() + (call.words.size() > 1 && is_launcher(call.words.front()));
  program = *word;
  compiler = compiler_named(program).value_or(Compiler::kCpp);
  while (++word != call.words.end()) {
    if (const auto option = option_with_value(*word, compiler)) {
      const bool is_in_next_word = option->second.empty() && word + 1 != call.words.end();
      options.push_back({option->first, is_in_next_word ? *++word : option->second});
    } else {
      options.push_back(word->starts_with('-') ? CompilerOption{*word} : CompilerOption{"", *word});
    }
  }
}

std::vector<std::string> ParsedCall::values_of(std::string_view name) const {
  std::vector<std::string> values;
  for (const CompilerOption& option : options) {
    if (option.name == name && option.value) values.push_back(*option.value);
  }
  return values;
}

bool ParsedCall::has(std::string_view name) const {
  return std::ranges::count(options, name, &CompilerOption::name) > 0;
}

void ParsedCall::remove(const std::vector<std::string_view>& prefixes) {
  std::erase_if(options, [&](const CompilerOption& option) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return option.name.starts_with(prefix); });
  });
}

std::vector<fs::path> ParsedCall::paths_of(std::string_view name) const {
  return mapped(values_of(name), [&](const std::string& value) { return folder / value; });
}

std::vector<fs::path> ParsedCall::sources() const {
  const auto path_of = [&](const CompilerOption& option) { return folder / *option.value; };
  return mapped(filtered(options, &CompilerOption::is_source), path_of);
}

bool ParsedCall::compiles(const fs::path& source) const {
  return std::ranges::any_of(sources(), [&](const fs::path& compiled) { return is_same_file(compiled, source); });
}

fs::path ParsedCall::output() const {
  if (has("-o")) return paths_of("-o").back().lexically_normal();
  if (sources().empty() || (compiler == Compiler::kCpp && !has("-c"))) return folder / "a.out";
  return folder / sources().front().filename().replace_extension(compiler == Compiler::kCpp ? ".o" : "");
}

CompilerCall ParsedCall::joined() const {
  CompilerCall call{folder, {program}};
  for (const CompilerOption& option : options) {
    if (!option.name.empty()) call.words.push_back(option.name);
    if (option.value) call.words.push_back(*option.value);
  }
  return call;
}

fs::path EmbeddedFile::found_in(const std::vector<fs::path>& folders) const {
  std::error_code no_path;
  const auto has_it = [&](const fs::path& folder) { return fs::exists(folder / name, no_path); };
  return first_where(folders, has_it).value_or(folders.front()) / name;
}

std::vector<EmbeddedFile> embedded_files(std::string_view source) {
  static const RE2 kCall(R"re((\bAHC_EMBED\s*\(\s*(\w+)\s*,\s*"([^"\\\n]+)"\s*\)))re", RE2::Latin1);
  std::vector<EmbeddedFile> files;
  re2::StringPiece rest(source.data(), source.size());
  for (std::string call, variable, name; RE2::FindAndConsume(&rest, kCall, &call, &variable, &name);)
    files.push_back({call, variable, name});
  return files;
}

std::vector<std::string> prerequisites_in(std::string_view depfile) {
  constexpr std::array<std::string_view, 4> kEscapes{"\\ ", "\\#", "\\:", "$$"};
  std::vector<std::string> files;
  std::string name;
  bool is_past_colon = false;
  const auto end_name = [&] {
    if (is_past_colon && !name.empty()) files.push_back(name);
    name.clear();
  };
  for (std::size_t at = 0; at < depfile.size(); ++at) {
    const std::string_view next = depfile.substr(at, 2);
    if (std::ranges::count(kEscapes, next) > 0) {
      name += depfile[++at];
    } else if (next == "\\\n" || next[0] == ' ' || next[0] == '\n') {
      end_name();
      is_past_colon &= next[0] != '\n';
      at += next[0] == '\\';
    } else if (!is_past_colon && next == ": ") {
      is_past_colon = !name.starts_with('#');
      name.clear();
    } else {
      name += next[0];
    }
  }
  end_name();
  return files;
}

}  // namespace ahc
