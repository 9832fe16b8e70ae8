// Whether the Cargo that is installed can build a contest's tools.
#pragma once

#include <filesystem>
#include <string>

namespace ahc {

struct CargoNeed {
  int minor_version = 0;  // of 1.x
  std::string reason{};
};

// From the edition and rust-version in the project's Cargo.toml, and the version of its Cargo.lock.
CargoNeed cargo_needed_by(const std::filesystem::path& project);

// The 85 of "cargo 1.85.0 (...)" or of "1.85". 0 if there is none.
int minor_version_in(const std::string& text);

}  // namespace ahc
