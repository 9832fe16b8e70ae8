// Where the library is published: the URL that a submission must give, and the commit that it shows.
#pragma once

#include "support/files.hpp"
#include "support/vocabulary.hpp"

namespace ahc::bundle {

struct Provenance {
  std::string commit{};  // empty if unknown
  std::string remote{};  // the repository's web address; empty if it has none
  bool is_pushed = false;
  KeyValues hashes{};  // of each header as it is in the commit, by its path in the library
};

// Of the library beside this program. Reads the record that installing left there, or else asks git.
// `headers` is a run's copy of the library.
Provenance library_provenance(const fs::path& headers = {});
std::string to_record(const Provenance& provenance);

// https://HOST/PATH for a git remote in any spelling, without user name or password. Empty for a local one.
std::string web_address(const std::string& remote);

struct LibraryUrl {
  std::optional<std::string> url;
  std::optional<std::string> warning{};  // why there is none, or why it may not show this code
};

// `setting` is ahc.toml's library_url, and wins over the remote: a repository's address, or any URL with {commit} in
// it. Throws InputError if it is no URL.
LibraryUrl library_url(const Provenance& provenance, const std::optional<std::string>& setting);

}  // namespace ahc::bundle
