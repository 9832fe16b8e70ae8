// A Rust bundle with several crates, or with settings, has a module for each crate, and a main() of its own.
// cargo-equip does this too, but not for the judge's edition.
#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bundle/rust_inliner.hpp"
#include "bundle/source_lines.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

struct Package {
  Crate crate{};
  std::string name{};
  std::string version{};
  std::string library_name{};
  bool is_published = false;  // on a registry, and so not the user's own
  bool is_compiler_plugin = false;
  KeyValues dependencies{};  // from the name in its code to a key of Packages
};

using Packages = std::map<std::string, Package>;

constexpr const char* kMainPackage = "";
constexpr const char* kLocalOption = R"(feature="local")";  // for the user's machine, so it is off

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
  const fs::path folder = nearest_folder_with("Cargo.toml", sources.file.parent_path());
  return folder.has_relative_path() ? folder : "";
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

// The crates as Cargo resolves them for the build. Without Cargo, there is only kMainPackage.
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

constexpr const char* kRustOpening = R"(// Written by `ahc bundle`. Each crate is a module.
#![allow(dead_code, unused_imports, unused_unsafe, macro_expanded_macro_exports_accessed_by_absolute_paths)]
{}
fn main() -> impl std::process::Termination {{
{}    main_crate::ahc_main()
}}
)";

class CrateJoiner {
 public:
  CrateJoiner(Bundle& bundle, Packages packages) : bundle_(bundle), packages_(std::move(packages)) {}

  void run(const Text& main, const KeyValues& settings) {
    Package& package = packages_.at(kMainPackage);
    Bundle unwrapped = bundle_;
    const InlinedCrate alone = inline_crate(package.crate, main, unwrapped);
    const auto is_own = [&](const auto& entry) { return !packages_.at(entry.second).is_published; };
    if (std::ranges::none_of(dependencies_in_use(package, alone), is_own) && at_root_.empty() &&
        settings_read_by(alone.code, settings).empty()) {
      bundle_.code = alone.code;
      bundle_.files = unwrapped.files;
      bundle_.sizes = unwrapped.sizes;
      return;
    }
    std::string crates = add(package, "main_crate", main);
    if (!bundle_.formulas.empty() && !connect_feature_function(crates, CodeLanguage::kRust))
      refuse_formulas(main.name, bundle_.formulas, CodeLanguage::kRust);
    std::string assignments;
    for (const auto& [name, value] : settings_read_by(crates, settings)) {
      assignments +=
          fmt::format("    if std::env::var_os({0}).is_none() {{ unsafe {{ std::env::set_var({0}, {1}) }} }}\n",
                      escaped(name), escaped(value));
    }
    std::string externs;
    for (const auto& [crate, loads_macros] : at_root_)
      externs += fmt::format("{}extern crate {};\n", loads_macros ? "#[macro_use] " : "", crate);
    bundle_.code =
        fmt::format(kRustOpening, externs, assignments) + formula_code(bundle_.formulas, CodeLanguage::kRust) + crates;
  }

 private:
  // Templates list many crates that the code never names.
  KeyValues dependencies_in_use(const Package& package, const InlinedCrate& inlined) {
    KeyValues used = package.dependencies;
    std::erase_if(used, [&](const auto& entry) { return !inlined.first_names.contains(entry.first); });
    for (const auto& [name, key] : used) {
      const Package& dependency = packages_.at(key);
      const Place place{inlined.first_names.at(name)};
      if (!dependency.is_published && dependency.is_compiler_plugin)
        throw InputError(place, quote(name) + " has procedural macros, which cannot be part of a single file");
      if (!dependency.is_published) continue;
      const auto judges = bundle_.judge->rust_crates.find(dependency.name);
      if (judges == bundle_.judge->rust_crates.end() && inlined.modules.contains(name)) continue;
      if (judges == bundle_.judge->rust_crates.end())
        throw InputError(place, "the judge has no crate named " + quote(name));
      if (name != dependency.library_name) at_root_.emplace(dependency.library_name + " as " + name, false);
      if (bundle_.crates.insert(dependency.name).second && dependency.version != judges->second.version) {
        bundle_.differences.push_back(fmt::format("Your build has {} {}, but the judge has {}.", dependency.name,
                                                  dependency.version, judges->second.version));
      }
    }
    return used;
  }

  // Returns its modules, and then those of the dependencies that were not yet in the bundle.
  std::string add(Package& package, std::string module, Text root) {
    while (!modules_.insert(module).second) module += '_';
    Crate& crate = package.crate;
    crate.module = module;
    for (const auto& [name, key] : package.dependencies) {
      if (!packages_.at(key).is_published) crate.own_dependencies.insert(name);
    }
    if (root.content.starts_with(kByteOrderMark)) root.content.erase(0, kByteOrderMark.size());
    InlinedCrate inlined = inline_crate(crate, root, bundle_);
    bundle_.files.insert(fs::weakly_canonical(crate.file));

    std::string externs;
    std::string others;
    for (const auto& [name, key] : dependencies_in_use(package, inlined)) {
      Package& dependency = packages_.at(key);
      if (dependency.is_published) continue;
      if (dependency.crate.module.empty())
        others += add(dependency, dependency.library_name + "_crate", dependency.crate.read(dependency.crate.file));
      externs += fmt::format(" pub use crate::{} as {};", dependency.crate.module, name);
    }
    for (const auto& [name, place] : inlined.exported_macros) {  // they land in the bundle's root
      if (const auto [other, is_new] = macros_.emplace(name, place); !is_new)
        throw InputError({place},
                         fmt::format("{} also exports a macro {}. Rename one of them", other->second, quote(name)));
      inlined.code += "pub use crate::" + name + ";\n";
    }
    if (module == "main_crate") inlined.code += "pub fn ahc_main() -> impl ::std::process::Termination { main() }\n";
    for (const ExternCrate& item : inlined.extern_crates) externs += replacement_for(item, crate);
    return fmt::format("\npub mod {} {{\n{}}}\npub mod {} {{{} }}\n{}", module, inlined.code, crate.externs(), externs,
                       others);
  }

  // Among the crate's externs.
  std::string replacement_for(const ExternCrate& item, const Crate& crate) {
    if (item.name == "self") return fmt::format(" pub use crate::{} as {};", crate.module, item.alias);
    const std::string renamed = item.alias == item.name ? "" : fmt::format("{} as {}", item.name, item.alias);
    if (crate.own_dependencies.contains(item.name))
      return (renamed.empty() ? "" : " pub use self::" + renamed + ";") +
             (item.loads_macros ? " pub use crate::*;" : "");
    if (item.name != "std") at_root_[renamed.empty() ? item.name : renamed] |= item.loads_macros;
    return "";
  }

  Bundle& bundle_;
  Packages packages_;
  std::set<std::string> modules_;
  KeyValues macros_;                     // each with its place
  std::map<std::string, bool> at_root_;  // each `extern crate`, and whether it loads macros
};

}  // namespace

void bundle_rust(Bundle& bundle, const Sources& sources, const KeyValues& settings) {
  CrateJoiner(bundle, packages_of(sources, *bundle.judge)).run(sources.main, settings);
}

}  // namespace ahc::bundle
