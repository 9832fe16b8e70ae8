#include "bundle/provenance.hpp"

#include <re2/re2.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/utf8.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/process.hpp"

namespace ahc::bundle {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Provenance, commit, remote, is_pushed, hashes)

namespace {

class Checkout {
 public:
  explicit Checkout(fs::path folder) : folder_(std::move(folder)) {}

  // Empty if git fails.
  std::string output(std::vector<std::string> words) const {
    words.insert(words.begin(), {"git", "--no-optional-locks"});
    const Captured captured = capture({words, folder_}, ErrorStream::kDiscarded);
    return captured.status == 0 ? captured.output : "";
  }

  std::string first_line(const std::vector<std::string>& words) const {
    const std::string text = output(words);
    return text.substr(0, text.find('\n'));
  }

  // For a command with -z.
  std::set<std::string> paths(const std::vector<std::string>& words) const {
    std::istringstream listed(output(words));
    std::set<std::string> result;
    for (std::string path; std::getline(listed, path, '\0');) result.insert(path);
    return result;
  }

  KeyValues committed_hashes() const {
    const std::set<std::string> changed = paths({"diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD"});
    KeyValues hashes;
    for (const std::string& path : paths({"ls-tree", "-z", "-r", "--name-only", "HEAD"})) {
      if (!path.ends_with(".hpp")) continue;
      hashes[path] =
          content_hash(changed.contains(path) ? output({"show", "HEAD:./" + path}) : read_file(folder_ / path).content);
    }
    return hashes;
  }

  // `origin` if there is one, else the first.
  std::string remote_name() const {
    return first_line({"remote", "get-url", "origin"}).empty() ? first_line({"remote"}) : "origin";
  }

 private:
  fs::path folder_;
};

Provenance provenance_from_git(const Checkout& git) {
  KeyValues hashes = git.committed_hashes();
  if (hashes.empty()) return {};  // no repository, or one that merely surrounds the library
  const std::string remote = git.remote_name();
  return {.commit = git.first_line({"rev-parse", "HEAD"}),
          .remote = web_address(git.first_line({"remote", "get-url", "--", remote})).value_or(""),
          .is_pushed = !git.output({"branch", "--remotes", "--contains", "HEAD"}).empty(),
          .hashes = std::move(hashes)};
}

Provenance provenance_from_record(const fs::path& record) {
  try {
    return nlohmann::json::parse(read_file(record).content);
  } catch (const nlohmann::json::exception&) {
    throw InputError({record.native()}, "this file is damaged. Install ahc again");
  }
}

std::string pinned_url(std::string address, const std::string& commit) {
  if (RE2::GlobalReplace(&address, R"(\{commit\})", commit) > 0) return address;
  if (address.find(commit) != std::string::npos) return address;
  RE2::Replace(&address, R"((\.git)?/*$)", "");
  if (address.starts_with("https://bitbucket.org/")) return address + "/src/" + commit;
  if (address.starts_with("https://codeberg.org/")) return address + "/src/commit/" + commit;
  return address + "/tree/" + commit;
}

}  // namespace

Provenance provenance_of(const fs::path& library) {
  const fs::path record = library.parent_path() / "provenance.json";
  if (fs::exists(record)) return provenance_from_record(record);
  if (!find_on_path("git") || !fs::is_directory(library)) return {};
  return provenance_from_git(Checkout(library));
}

std::string to_record(const Provenance& provenance) { return nlohmann::json(provenance).dump(2) + "\n"; }

std::optional<std::string> web_address(const std::string& remote) {
  // A host without a dot is a private alias, which names nothing on the web.
  static const RE2 kOverHttp(R"((https?://)(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+(?::\d+)?)/([\w.~/-]+?)(?:\.git)?/*)");
  static const RE2 kOverSsh(R"((?:ssh|git)://(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+)(?::\d+)?/([\w.~/-]+?)(?:\.git)?/*)");
  static const RE2 kScpLike(R"((?:[^/]*@)?([\w-]+(?:\.[\w-]+)+):/?([\w.~/-]+?)(?:\.git)?/*)");
  std::string scheme = "https://";
  std::string host;
  std::string path;
  const bool is_on_the_web = RE2::FullMatch(remote, kOverHttp, &scheme, &host, &path) ||
                             RE2::FullMatch(remote, kOverSsh, &host, &path) ||
                             RE2::FullMatch(remote, kScpLike, &host, &path);
  if (!is_on_the_web) return std::nullopt;
  return scheme + host + "/" + path;
}

LibraryUrl library_url(const Provenance& provenance, const std::optional<std::string>& setting) {
  // No space, backslash or password, since it goes into a comment of a public file.
  if (setting && !RE2::FullMatch(*setting, R"(https?://[\w.:-]+(/[!-\[\]-~]*)?)")) {
    throw InputError("library_url in ahc.toml must be a plain http or https address, not " + quote(*setting));
  }
  const std::string address = setting.value_or(provenance.remote);
  if (address.empty()) {
    return {std::nullopt,
            {"the library has no public URL, but AtCoder's rules require one for AI-generated code. Publish the "
             "library. Then add its git remote, or set library_url in ahc.toml"}};
  }
  if (provenance.commit.empty()) {
    const bool is_usable = address.find("{commit}") == std::string::npos;
    return {is_usable ? setting : std::nullopt,
            {"the library's commit is unknown, so its URL cannot name a fixed version. Build ahc from a git checkout"}};
  }
  LibraryUrl result{pinned_url(address, provenance.commit), {}};
  if (!provenance.is_pushed) {
    result.warnings.push_back(
        fmt::format("the library's commit {:.12} is not on any remote branch. Push it. Until then, {} does not exist",
                    provenance.commit, *result.url));
  }
  return result;
}

LibraryUrl library_url(const std::optional<std::string>& setting) {
  return library_url(provenance_of(shared_folder() / "solver"), setting);
}

}  // namespace ahc::bundle
