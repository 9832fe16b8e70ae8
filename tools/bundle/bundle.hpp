// A solver as one source file for the judge. In C++, its includes are inlined, its settings are fixed, and the
// library's part is marked with its licence and URL. In Rust, its modules are inlined. Any other file stays as it is.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bundle/inliner.hpp"
#include "bundle/provenance.hpp"
#include "core/text.hpp"
#include "support/file_kinds.hpp"
#include "support/vocabulary.hpp"

namespace ahc::bundle {

// AtCoder's limit on a source file. A bundle is under it.
inline constexpr std::size_t kLargestBundle = std::size_t{512} << 10;

[[noreturn]] void refuse_size(const Place& place);

struct Library {
  std::filesystem::path folder;
  std::string licence;
  Provenance provenance{};
  std::optional<std::string> url_setting{};
};

struct Request {
  Text main;
  std::filesystem::path folder{};  // of the main file
  KeyValues settings{};            // AHC_STRATEGY and the like
  Language language = Language::kCpp;
  HeaderPlaces headers{};
  std::optional<KeyValues> defines{};                 // of the build, if that is known
  std::vector<std::filesystem::path> more_sources{};  // that the build compiles with the main file
};

struct Bundle {
  std::string code{};
  std::set<std::filesystem::path> sources{};  // the other files that went in, as absolute paths
  std::vector<std::string> warnings{};
  KeyValues defines{};  // those that it carries
};

Bundle make_bundle(const Request& request, const Library& library);

}  // namespace ahc::bundle
