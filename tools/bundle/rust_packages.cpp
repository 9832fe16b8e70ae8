#include "bundle/rust_packages.hpp"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

constexpr const char* kLocalOption = R"(feature="local")";

std::vector<std::string> resolving_options(const std::optional<ParsedCall>& call, bool is_for_tree) {
  std::vector<std::string> words;
  for (const auto& [name, value] : call ? call->options : std::vector<CompilerOption>()) {
    if (name == "--all-features" || name == "--no-default-features" || name == "--offline") words.push_back(name);
    if (name == "--config" || name == "--manifest-path") words.push_back(name + "=" + *value);
    if (is_for_tree && (name == "-p" || name == "--package")) words.push_back("--package=" + *value);
    if (is_for_tree && (name == "--workspace" || name == "--all")) words.emplace_back("--workspace");
    if (name != "--features" && name != "-F") continue;
    for (const std::string& feature : split_at(fill_placeholders(*value, {{" ", ","}}), ',')) {
      if (feature != "local") words.push_back("--features=" + feature);
    }
  }
  return words;
}

// Cargo's warnings would spoil its JSON, so its messages come from a second call.
std::string ask_cargo(std::vector<std::string> words, const Sources& sources, const fs::path& folder) {
  std::ranges::copy(resolving_options(sources.compile, words[1] == "tree"), std::back_inserter(words));
  const Captured said = capture({words, folder}, ErrorStream::kDiscarded);
  if (said.status == 0) return said.output;
  throw InputError({sources.main.name}, "Cargo cannot list the crates of this file:\n" +
                                            capture({words, folder}, ErrorStream::kWithOutput).output);
}

// By "NAME vVERSION". `cargo metadata` would add the features that tests and other members of a workspace turn on.
std::map<std::string, std::set<std::string>> features_in(const std::string& tree) {
  std::map<std::string, std::set<std::string>> options;
  for (std::string features, package; const std::string& line : split_at(tree, '\n')) {
    if (!RE2::PartialMatch(line, R"(^(\S*) (\S+ v\S+))", &features, &package)) continue;
    for (const std::string& feature : split_at(features, ',')) options[package].insert("feature=\"" + feature + '"');
    options[package].erase(kLocalOption);
  }
  return options;
}

// A crate that Cargo.toml names by an absolute path must also come from the run's files.
fs::path as_restored(const fs::path& path, const Sources& sources) {
  const fs::path restored = sources.root / path.relative_path();
  return fs::exists(restored) ? restored : path;
}

Package package_from(const nlohmann::json& json, const Sources& sources) {
  Package package{.name = json.at("name"), .version = json.at("version")};
  package.is_published = json.at("source").is_string() && !json.at("source").get<std::string>().starts_with("git+");
  package.crate.package = as_restored(json.at("manifest_path").get<std::string>(), sources).parent_path();
  for (const nlohmann::json& target : json.at("targets")) {
    const std::string kind = target.at("kind").front();
    if (!kind.ends_with("lib") && kind != "proc-macro") continue;
    package.crate.file = as_restored(target.at("src_path").get<std::string>(), sources);
    package.library_name = fill_placeholders(target.at("name").get<std::string>(), {{"-", "_"}});
    package.is_compiler_plugin = kind == "proc-macro";
  }
  return package;
}

// Cargo reads every member of a workspace and every optional crate. A run saved only those that it compiled.
void link_unsaved_folders(const fs::path& restored, const fs::path& real) {
  for (std::error_code unreadable; const FolderEntry& entry : list_folder(real)) {
    const fs::file_status status = fs::symlink_status(restored / entry.name, unreadable);
    if (fs::is_directory(status)) link_unsaved_folders(restored / entry.name, real / entry.name);
    if (!fs::exists(status) && !entry.is_known_as_regular)
      fs::create_symlink(real / entry.name, restored / entry.name, unreadable);
  }
}

// That of the build, or else of the nearest Cargo.toml. Empty if the file is not built with Cargo.
fs::path cargo_folder(const Sources& sources) {
  if (sources.compile) return sources.compile->compiler == Compiler::kCargo ? sources.compile->folder : "";
  for (fs::path folder = sources.file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / "Cargo.toml")) return folder;
  }
  return {};
}

Packages packages_from_cargo(const Sources& sources, const Judge& judge, const fs::path& folder) {
  if (sources.root != "/") link_unsaved_folders(sources.root, "/");
  const auto metadata = nlohmann::json::parse(
      ask_cargo({"cargo", "metadata", "--format-version=1", "--filter-platform", judge.rust_target}, sources, folder));
  auto options = features_in(
      ask_cargo({"cargo", "tree", "--edges=normal", "--prefix=none", "--format={f} {p}", "--target", judge.rust_target},
                sources, folder));
  Packages packages;
  nlohmann::json root = metadata.at("resolve").at("root");
  for (const nlohmann::json& json : metadata.at("packages")) {
    for (const nlohmann::json& target : json.at("targets")) {
      if (is_same_file(as_restored(target.at("src_path").get<std::string>(), sources), sources.file))
        root = json.at("id");
    }
    Package& package = packages[json.at("id")] = package_from(json, sources);
    package.crate.options = options[package.name + " v" + package.version];
  }
  for (const nlohmann::json& node : metadata.at("resolve").at("nodes")) {
    for (const nlohmann::json& used : node.at("deps")) {
      if (used.at("dep_kinds").front().at("kind").is_null())
        packages[node.at("id")].dependencies[used.at("name")] = used.at("pkg");
    }
  }
  if (!root.is_string()) return packages;
  Package& main = packages[kMainPackage] = packages.at(root);
  if (!main.library_name.empty()) main.dependencies[main.library_name] = root;
  return packages;
}

}  // namespace

Packages packages_of(const Sources& sources, const Judge& judge) {
  const fs::path folder = cargo_folder(sources);
  Packages packages = folder.empty() ? Packages() : packages_from_cargo(sources, judge, folder);
  Package& main = packages[kMainPackage];
  if (main.crate.package.empty()) main.crate.package = sources.file.parent_path();
  main.crate.file = sources.file;
  for (const std::string& option : sources.compile ? sources.compile->values_of("--cfg") : std::vector<std::string>()) {
    if (option != kLocalOption && option != "local" && std::ranges::count(judge.rust_cfg, option) == 0)
      main.crate.options.insert(option);
  }
  return packages;
}

}  // namespace ahc::bundle
