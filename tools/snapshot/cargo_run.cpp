#include "snapshot/cargo_run.hpp"

#include <set>

#include "config/toml_fields.hpp"
#include "support/files.hpp"

namespace ahc {
namespace {

std::string default_cargo_program(const fs::path& manifest) {
  const toml::table document = parse_toml(read_file(manifest));
  for (const char* const key : {"package.default-run", "bin[0].name", "package.name"}) {
    if (const auto name = document.at_path(key).value<std::string>()) return *name;
  }
  throw InputError({manifest.native()}, "it names no package, so `cargo run` needs --bin");
}

}  // namespace

std::optional<CargoRun> split_cargo_run(const std::vector<std::string>& words, const fs::path& folder) {
  static const std::set<std::string> kTakeValue{"--bin", "--manifest-path", "--features", "-F", "--package",
                                                "-p",    "--profile",       "--jobs",     "-j", "--color"};
  if (words.size() < 2 || words[0] != "cargo" || (words[1] != "run" && words[1] != "r")) return std::nullopt;
  KeyValues options;
  auto word = words.begin() + 2;
  for (; word != words.end() && word->starts_with('-') && *word != "--"; ++word) {
    const std::size_t equals = word->find('=');
    std::string& value = options[word->substr(0, equals)];
    if (equals != std::string::npos) value = word->substr(equals + 1);
    if (kTakeValue.contains(*word) && word + 1 != words.end()) value = *++word;
  }
  const auto option = [&](const char* name, const std::string& preset) {
    return options.contains(name) ? options[name] : preset;
  };
  const fs::path manifest = option("--manifest-path", "Cargo.toml");
  const bool is_release = options.contains("--release") || options.contains("-r");
  const std::string profile = option("--profile", is_release ? "release" : "dev");
  const std::string name = option("--bin", option("--package", option("-p", "")));

  CargoRun run{.project = manifest.parent_path(), .build = {words.begin(), word}, .program = {}, .arguments = {}};
  run.build[1] = "build";
  run.program = run.project / "target" / (profile == "dev" ? "debug" : profile) /
                (name.empty() ? default_cargo_program(folder / manifest) : name);
  run.arguments.assign(word + (word != words.end() && *word == "--"), words.end());
  return run;
}

}  // namespace ahc
