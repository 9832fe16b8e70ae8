#include "bundle/provenance.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/internal/utf8.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Provenance, commit, remote, is_pushed, hashes)

namespace {

std::string git_in(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "--no-optional-locks"});
  const Captured said = capture({words, folder}, ErrorStream::kDiscarded);
  return said.status == 0 ? said.output : "";
}

// Only remote branches count, since a commit of the user's may hold a solution. The first choice has today's headers.
// It is the commit that last changed them, and not a later one.
std::pair<std::string, std::string> published_commit_and_remote(const fs::path& library) {
  const auto line_from = [&](const std::vector<std::string>& words) {
    return split_at(git_in(library, words), '\n')[0];
  };
  std::vector<std::string> remotes = split_at(trimmed(git_in(library, {"remote"})), '\n');
  std::ranges::stable_partition(remotes, [](const std::string& name) { return name == "origin"; });
  std::pair<std::string, std::string> found{"", remotes.front()};
  for (const std::string& remote : remotes) {
    const std::string tips = git_in(library, {"rev-parse", "--remotes=" + remote});
    for (const std::string& tip : split_at(trimmed(tips), '\n')) {
      for (const std::string& start : {line_from({"merge-base", "HEAD", tip}), tip}) {
        const std::string commit = line_from({"rev-list", "-1", start, "--", "."});
        if (commit.empty()) continue;
        if (line_from({"diff", "--name-only", "--diff-filter=M", commit, "--", "*.hpp"}).empty())
          return {commit, remote};
        if (found.first.empty()) found = {commit, remote};
      }
    }
  }
  return found;
}

Provenance provenance_from_git(const fs::path& library) {
  const auto git = [&](const std::vector<std::string>& words) { return git_in(library, words); };
  const auto [published, remote] = published_commit_and_remote(library);
  const std::string commit =
      published.empty() ? split_at(git({"rev-list", "-1", "HEAD", "--", "."}), '\n')[0] : published;
  const auto changed = split_at(git({"diff", "-z", "--name-only", "--no-renames", "--relative", commit}), '\0');
  KeyValues hashes;
  for (const std::string& path : split_at(git({"ls-tree", "-z", "-r", "--name-only", commit}), '\0')) {
    if (!path.ends_with(".hpp")) continue;
    const bool is_changed = std::ranges::count(changed, path) > 0;
    hashes[path] = content_hash(is_changed ? git({"show", commit + ":./" + path}) : read_file(library / path).content);
  }
  if (hashes.empty()) return {};  // no repository, or one that merely surrounds the library
  return {.commit = commit,
          .remote = web_address(split_at(git({"remote", "get-url", "--", remote}), '\n').front()),
          .is_pushed = !published.empty(),
          .hashes = hashes};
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

Provenance library_provenance() {
  const fs::path library = shared_folder() / "solver";
  const fs::path record = shared_folder() / "provenance.json";
  if (!fs::exists(record))
    return find_on_path("git") && fs::is_directory(library) ? provenance_from_git(library) : Provenance{};
  try {
    return nlohmann::json::parse(read_file(record).content);
  } catch (const nlohmann::json::exception&) {
    throw InputError({record.native()}, "this file is damaged. Install ahc again");
  }
}

std::string to_record(const Provenance& provenance) { return nlohmann::json(provenance).dump(2) + "\n"; }

std::string web_address(const std::string& remote) {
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
  return is_on_the_web ? scheme + host + "/" + path : "";
}

LibraryUrl library_url(const Provenance& provenance, const std::optional<std::string>& setting) {
  // No space, backslash or password, since it goes into a comment of a public file.
  if (setting && !RE2::FullMatch(*setting, R"(https?://[\w.:-]+(/[!-\[\]-~]*)?)")) {
    throw InputError("library_url in ahc.toml must be a plain http or https address, not " + quote(*setting));
  }
  const std::string address = setting.value_or(provenance.remote);
  if (address.empty()) {
    return {std::nullopt,
            "the library has no public URL, but AtCoder's rules require one for AI-generated code. Publish the "
            "library. Then add its git remote, or set library_url in ahc.toml"};
  }
  if (provenance.commit.empty()) {
    return {address.find("{commit}") == std::string::npos ? setting : std::nullopt,
            "the library's commit is unknown, so its URL cannot name a fixed version. Build ahc from a git checkout"};
  }
  const std::string url = pinned_url(address, provenance.commit);
  if (provenance.is_pushed) return {url};
  return {
      setting ? std::optional(url) : std::nullopt,
      "no remote branch has the library, so its URL may not exist. Publish the library alone, from a checkout that has "
      "none of your solutions"};
}

}  // namespace ahc::bundle
