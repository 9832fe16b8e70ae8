// The crates of a Rust solver, as Cargo resolves them for its build.
#pragma once

#include <map>
#include <string>

#include "bundle/rust_inliner.hpp"

namespace ahc::bundle {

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

inline constexpr const char* kMainPackage = "";

// Without Cargo, there is only kMainPackage. The feature `local` is for the user's machine, so it is off.
Packages packages_of(const Sources& sources, const Judge& judge);

}  // namespace ahc::bundle
