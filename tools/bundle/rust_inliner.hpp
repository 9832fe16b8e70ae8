// One Rust crate as one text: its modules and included files are inlined, and its features are fixed.
#pragma once

#include "bundle/bundle.hpp"

namespace ahc::bundle {

struct Crate {
  fs::path file{};                  // its root
  fs::path package{};               // the folder of its Cargo.toml
  std::set<std::string> options{};  // that its build had and the judge lacks, such as feature="fast"
  std::set<std::string> own_dependencies{};
  std::string module{};  // that stands for it in the bundle; empty if it is the bundle's root

  Text read(const fs::path& path) const {
    return {path.lexically_normal().lexically_proximate(package.parent_path()), read_file(path).content};
  }

  // The module from which all its modules import its own dependencies.
  std::string externs() const { return module + "_externs"; }
};

struct ExternCrate {
  std::string name;
  std::string alias;
  bool loads_macros;
};

// The facts are about the code that the judge compiles.
struct InlinedCrate {
  std::string code{};
  KeyValues first_names{};      // of paths, such as the `rand` of `rand::Rng`, each with a place where it stands
  KeyValues exported_macros{};  // likewise
  std::set<std::string> modules{};
  std::vector<ExternCrate> extern_crates{};
};

// Notes the files and their sizes in `bundle`. `root` is the text of the crate's file.
InlinedCrate inline_crate(const Crate& crate, const Text& root, Bundle& bundle);

}  // namespace ahc::bundle
