#include "bundle/provenance.hpp"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Provenance, commit, remote, is_pushed, hashes)

namespace {

std::string git_in(const fs::path& folder, const std::vector<std::string>& words) {
  const Captured said = capture({concatenated({"git", "--no-optional-locks"}, words), folder}, ErrorStream::kDiscarded);
  return said.status == 0 ? said.output : "";
}

std::vector<std::string> parts_from_git(const fs::path& checkout, const std::vector<std::string>& words, char end) {
  std::vector<std::string> parts = split_at(git_in(checkout, words), end);
  parts.pop_back();
  return parts;
}

// From each header's path to git's hash of it.
KeyValues headers_of_commit(const fs::path& checkout, const std::string& commit) {
  KeyValues blobs;
  for (std::string blob, path;
       const std::string& entry : parts_from_git(checkout, {"ls-tree", "-z", "-r", commit}, '\0')) {
    if (RE2::FullMatch(entry, R"(\d+ blob (\w+)\t(.*\.hpp))", &blob, &path)) blobs[path] = blob;
  }
  return blobs;
}

KeyValues headers_of_folder(const fs::path& checkout, const fs::path& headers) {
  std::vector<fs::path> files = files_below(headers, headers);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".hpp"; });
  const std::vector<std::string> words = concatenated({"hash-object", "--"}, mapped(files, &fs::path::native));
  KeyValues blobs;
  for (const std::string& blob : parts_from_git(checkout, words, '\n'))
    blobs[files.at(blobs.size()).lexically_relative(headers)] = blob;
  return blobs;
}

// Only remote branches count, since a commit of the user's may hold a solution. The first choice has these `headers`.
Provenance provenance_from_git(const fs::path& checkout, const fs::path& headers) {
  const KeyValues wanted = headers_of_folder(checkout, headers);
  const auto is_wanted = [&](const auto& file) {
    return !wanted.contains(file.first) || wanted.at(file.first) == file.second;
  };
  std::vector<std::string> remotes = parts_from_git(checkout, {"remote"}, '\n');
  std::ranges::stable_partition(remotes, [](const std::string& name) { return name == "origin"; });
  std::vector<Provenance> choices;
  for (const std::string& remote : remotes) {
    for (const std::string& commit :
         parts_from_git(checkout, {"rev-list", "-100", "--remotes=" + remote, "--", "."}, '\n'))
      choices.push_back({commit, remote, true});
  }
  const auto same = std::ranges::find_if(choices, [&](const Provenance& choice) {
    const KeyValues blobs = headers_of_commit(checkout, choice.commit);
    return !blobs.empty() && std::ranges::all_of(blobs, is_wanted);
  });
  Provenance found{std::string(trimmed(git_in(checkout, {"rev-list", "-1", "HEAD", "--", "."}))), "origin"};
  if (!choices.empty()) found = same == choices.end() ? choices.front() : *same;
  found.remote = web_address(std::string(trimmed(git_in(checkout, {"remote", "get-url", "--", found.remote}))));
  for (const auto& file : headers_of_commit(checkout, found.commit)) {
    const bool is_here = wanted.contains(file.first) && is_wanted(file);
    found.hashes[file.first] =
        content_hash(is_here ? read_file(headers / file.first).content : git_in(checkout, {"show", file.second}));
  }
  return found.hashes.empty() ? Provenance{} : found;  // no repository, or one that merely surrounds the library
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

Provenance library_provenance(const fs::path& headers) {
  const fs::path library = shared_folder() / "solver";
  const fs::path record = shared_folder() / "provenance.json";
  if (!fs::exists(record))
    return find_on_path("git") && fs::is_directory(library)
               ? provenance_from_git(library, fs::is_directory(headers) ? headers : library)
               : Provenance{};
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
