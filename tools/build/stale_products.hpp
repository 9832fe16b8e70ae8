// Make, Ninja and Cargo go by the times of files. Times hide a source that was saved during a build, an old file that
// was moved into place, and a header that the Makefile does not list. This has them build again, and changes no time.
#pragma once

#include "build/build_record.hpp"
#include "build/compiler_call.hpp"
#include "config/toml_fields.hpp"
#include "support/file_kinds.hpp"

namespace ahc {

// Removes Cargo's notes on when it built the user's packages. `cargo clean` would remove their other programs too.
inline void forget_cargo_fingerprints(const Compilation& made) {
  const fs::path folder = fs::path(made.output).parent_path() / ".fingerprint";
  for (const auto& [path, content] : made.sources) {
    if (!path.ends_with("/Cargo.toml")) continue;
    const std::string package = parse_toml({path, content}).at_path("package.name").value_or("");
    for (const FolderEntry& entry : list_folder(folder)) {
      if (entry.name.substr(0, entry.name.rfind('-')) == package) fs::remove_all(folder / entry.name);
    }
  }
}

// For -W in a second run of Make, one on each line: the sources that no compiler was seen to read, and that changed
// since `built_at` but look older. If a product may have been made without us, also all such C++ sources. The first run
// must do without, since Make would not generate a file that it takes as new.
inline std::string sources_to_take_as_new(const BuildRecord& latest, const BuildRecord& earlier,
                                          fs::file_time_type built_at, bool are_calls_known) {
  std::string lines;
  for (std::error_code gone; const auto& [path, content] : latest.watched) {
    const auto before = earlier.watched.find(path);
    const bool looks_old =
        before != earlier.watched.end() && before->second != content && fs::last_write_time(path, gone) <= built_at;
    if (latest.has_run_make && (looks_old || (!are_calls_known && language_of(path) == Language::kCpp)))
      lines += path + '\n';
  }
  return lines;
}

// While it lives, the products that do not match their sources have another name. Those that the build has not made
// again by then get their names back.
class StaleProducts {
 public:
  explicit StaleProducts(const std::vector<Compilation>& compilations) {
    for (std::error_code failed; const Compilation& made : compilations) {
      if (made.has_its_inputs()) continue;
      if (ParsedCall(made.call).compiler == Compiler::kCargo) {
        forget_cargo_fingerprints(made);
      } else if (fs::rename(made.output, made.output + kStaleEnding, failed); !failed) {
        products_.push_back(made.output);
      }
    }
  }

  ~StaleProducts() {
    for (std::error_code gone; const std::string& product : products_) {
      if (!fs::exists(product, gone)) fs::rename(product + kStaleEnding, product, gone);
      fs::remove(product + kStaleEnding, gone);
    }
  }

 private:
  static constexpr const char* kStaleEnding = ".ahc-stale";
  std::vector<std::string> products_;
};

}  // namespace ahc
