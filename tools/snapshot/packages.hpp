// The packages that pip, conda or npm installed. They are too large to save, so a snapshot only notes their hashes.
#pragma once

#include "snapshot/survey.hpp"
#include "store/snapshot.hpp"

namespace ahc {

// Of the environments among `entries`, the virtual environments beside the workspace, and the active one. A package's
// stamp is the hash of its code. None for a program that we built, which does not load them.
std::vector<Entry> installed_packages(const fs::path& workspace, const Recipe& recipe,
                                      const std::vector<Entry>& entries);

inline bool has_changed_since(const Entry& package, const Recipe& recipe) {
  return recipe.left_out.contains(package.key_of_path()) && !recipe.left_out.contains(package.key());
}

}  // namespace ahc
