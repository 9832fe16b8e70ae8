#include "setup/cargo_version.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <vector>

#include "config/toml_fields.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {

CargoNeed cargo_needed_by(const fs::path& project) {
  std::map<std::string, int> first_with{
      {"edition 2018", 31}, {"edition 2021", 56}, {"edition 2024", 85}, {"version 3", 53}, {"version 4", 78}};
  std::vector<CargoNeed> needs{{}};
  const auto add = [&](const char* file, const std::string& fact, int minor_version) {
    needs.push_back({minor_version, fmt::format("{} has {}", fs::proximate(project / file).native(), fact)});
  };
  const toml::table manifest = parse_toml(read_file(project / "Cargo.toml"));
  const std::string edition = "edition " + manifest.at_path("package.edition").value_or(std::string());
  add("Cargo.toml", edition, first_with[edition]);
  const std::string stated = manifest.at_path("package.rust-version").value_or(std::string());
  add("Cargo.toml", "rust-version " + stated, minor_version_in(stated));
  if (fs::exists(project / "Cargo.lock")) {
    const std::string format =
        fmt::format("version {}", parse_toml(read_file(project / "Cargo.lock"))["version"].value_or(0));
    add("Cargo.lock", format, first_with[format]);
  }
  return std::ranges::max(needs, {}, &CargoNeed::minor_version);
}

int minor_version_in(const std::string& text) {
  static const RE2 kVersion(R"(\b1\.(\d{1,4}))");
  int minor_version = 0;
  RE2::PartialMatch(text, kVersion, &minor_version);
  return minor_version;
}

}  // namespace ahc
