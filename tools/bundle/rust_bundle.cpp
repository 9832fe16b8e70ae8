// A Rust bundle with several crates, or with settings, has a module for each crate, and a main() of its own.
// cargo-equip does this too, but not for the judge's edition.
#include "bundle/rust_packages.hpp"
#include "bundle/source_lines.hpp"
#include "support/format.hpp"

namespace ahc::bundle {
namespace {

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
    const std::string crates = add(package, "main_crate", main);
    std::string assignments;
    for (const auto& [name, value] : settings_read_by(crates, settings)) {
      assignments +=
          fmt::format("    if std::env::var_os({0}).is_none() {{ unsafe {{ std::env::set_var({0}, {1}) }} }}\n",
                      escaped(name), escaped(value));
    }
    std::string externs;
    for (const auto& [crate, loads_macros] : at_root_)
      externs += fmt::format("{}extern crate {};\n", loads_macros ? "#[macro_use] " : "", crate);
    bundle_.code = fmt::format(kRustOpening, externs, assignments) + crates;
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
