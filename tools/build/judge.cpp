#include "build/judge.hpp"

#include <span>

#include "config/toml_fields.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr const char* kJudgesFacts =
#include "build/judge.toml.inc"
    ;

void read_judges_facts(const Text& file, Judge& judge) {
  const toml::table document = parse_toml(file);
  TomlFields fields(document);
  for (auto [key, list] :
       {std::pair("cpp_flags", &judge.cpp_flags), std::pair("cpp_libraries", &judge.cpp_libraries),
        std::pair("cpp_other_includes", &judge.cpp_other_includes),
        std::pair("python_build_arguments", &judge.python_build_arguments),
        std::pair("python_packages", &judge.python_packages), std::pair("rust_cfg", &judge.rust_cfg)}) {
    if (const std::vector<std::string> given = fields.texts(key); document.contains(key)) *list = given;
  }
  for (auto [key, text] :
       {std::pair("cpp_compiler", &judge.cpp_compiler), std::pair("rust_version", &judge.rust_version),
        std::pair("rust_target", &judge.rust_target), std::pair("rust_edition", &judge.rust_edition)})
    *text = fields.text(key).value_or(*text);
  if (const auto size = fields.integer("largest_source_kib", 1, kLargestText >> 10)) judge.largest_source = *size << 10;
  if (const KeyValues given = fields.key_values("variables"); document.contains("variables")) judge.variables = given;
  judge.rust_lto = fields.flag("rust_lto").value_or(judge.rust_lto);
  if (document.contains("rust_crates")) judge.rust_crates.clear();
  for (const std::string& crate : fields.texts("rust_crates")) {
    const std::vector<std::string> words = split_at(crate, ' ');
    if (words.size() < 2) fields.fail("rust_crates", "write each crate as 'NAME VERSION', not as " + quote(crate));
    judge.rust_crates[words[0]] = {words[1], {words.begin() + 2, words.end()}};
  }
  fields.refuse_unknown_keys();
}

bool runs_well(const Command& command) {
  const std::string& program = command.words.front();
  return (find_on_path(program) || fs::exists(program)) && capture(command, ErrorStream::kDiscarded).status == 0;
}

// Most are known, so halving takes fewer calls than trying each.
void add_known_flags(const Command& plain, std::span<const std::string> flags, std::vector<std::string>& known) {
  if (runs_well({concatenated(plain.words, {flags.begin(), flags.end()}), plain.folder})) {
    known.insert(known.end(), flags.begin(), flags.end());
  } else if (flags.size() > 1) {
    add_known_flags(plain, flags.first(flags.size() / 2), known);
    add_known_flags(plain, flags.subspan(flags.size() / 2), known);
  } else if (!flags.empty() && flags.front().starts_with("-std=")) {
    known.emplace_back("-std=gnu++2b");  // C++23, as an older compiler calls it
  }
}

}  // namespace

bool Judge::has_include(const std::string& first_name) const {
  return std::ranges::count(cpp_libraries, first_name) + std::ranges::count(cpp_other_includes, first_name) > 0;
}

std::vector<std::string> Judge::flags_for(const std::string& compiler) const {
  const ScratchFolder folder;
  write_file(folder.path() / "main.cpp", "int main() {}\n");
  std::vector<std::string> known;
  add_known_flags({{compiler, "main.cpp"}, folder.path()}, cpp_flags, known);
  return known;
}

std::string Judge::local_rust_edition() const {
  return runs_well({{"rustc", "--edition", rust_edition, "--print", "sysroot"}, "/"}) ? rust_edition : "2021";
}

std::string Judge::rust_flags() const {
  return rust_cfg.empty() ? "" : fmt::format("--cfg {}", fmt::join(rust_cfg, " --cfg "));
}

Judge read_judge(const Config& config, const fs::path& workspace) {
  Judge judge;
  read_judges_facts({"judge.toml", kJudgesFacts}, judge);
  if (config.judge) read_judges_facts(read_file(workspace / *config.judge, kLargestConfig), judge);
  return judge;
}

}  // namespace ahc
