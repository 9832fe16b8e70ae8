// A solver as one source file for the judge: its settings, then its code with the includes inlined, the library's
// part marked with its licence and URL.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bundle/provenance.hpp"
#include "core/text.hpp"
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
};

struct Bundle {
  std::string code;
  std::set<std::filesystem::path> sources;  // the headers that went in, as absolute paths
  std::vector<std::string> warnings;
};

Bundle make_bundle(const Request& request, const Library& library);

}  // namespace ahc::bundle
