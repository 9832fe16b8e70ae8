// Where the library's sources come from, and so the URL at which a submission can say that they are published.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/vocabulary.hpp"

namespace ahc::bundle {

struct Provenance {
  std::string commit{};  // empty if unknown
  std::string remote{};  // the repository's web address; empty if it has none
  bool is_pushed = false;
  KeyValues hashes{};  // of each header as it is in the commit, by its path in the library
};

// Reads the record that installing left beside `library`, or else asks git.
Provenance provenance_of(const std::filesystem::path& library);

// That record.
std::string to_record(const Provenance& provenance);

// https://HOST/PATH for a git remote in any spelling, without user name or password. Nothing for a local one.
std::optional<std::string> web_address(const std::string& remote);

struct LibraryUrl {
  std::optional<std::string> url;
  std::vector<std::string> warnings;  // why there is none, or why it may not show this code
};

// `setting` is ahc.toml's library_url, and wins over the remote: a repository's address, or any URL with {commit} in
// it. Throws InputError if it is no URL.
LibraryUrl library_url(const Provenance& provenance, const std::optional<std::string>& setting);

// For the library beside this program.
LibraryUrl library_url(const std::optional<std::string>& setting);

}  // namespace ahc::bundle
