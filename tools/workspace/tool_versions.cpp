#include "workspace/tool_versions.hpp"

#include "problems/external/external_problem.hpp"
#include "problems/external/tool_command.hpp"
#include "support/file_kinds.hpp"
#include "support/hash.hpp"
#include "workspace/tools_build.hpp"

namespace ahc {
namespace {

// A damaged database is reported by the commands that need it.
KeyValues stored_tool_versions(const fs::path& database) try {
  if (!fs::exists(database)) return {};
  return Store(database, Store::IfMissing::kActEmpty, Store::Use::kWatch).tool_versions();
} catch (const std::runtime_error&) {
  return {};
}

struct VersionMatcher {
  KeyValues known;
  std::string sources;  // their hash; empty unless ahc.toml says how the tools are built, and from what
  std::set<fs::path> built{};
  std::set<fs::path> programs_seen{};
  bool has_doubt = false;  // only programs are new, and the build may have made them
  KeyValues new_versions{};

  std::string hash_for(const external::ToolCode& code) {
    // Two tools may name the same files, or none, and load different ones.
    const std::string scope = content_hash(code.commands) + " ";
    std::vector<fs::path> programs;
    std::vector<fs::path> others;
    for (const fs::path& file : code.files) (kind_of(file) == FileKind::kCompiled ? programs : others).push_back(file);
    programs_seen.insert(programs.begin(), programs.end());
    // A solver may be among the sources, so they count only where nothing else does, as for `cargo run`.
    const bool has_code = std::ranges::any_of(code.files, [](const fs::path& file) { return is_code(kind_of(file)); });
    const std::string exact =
        scope + content_hash(code.named_hash + external::ToolFiles(code.loaded).content_fingerprint() +
                             (has_code ? "" : sources));
    const std::string by_sources =
        sources.empty() || programs.empty()
            ? exact
            : scope + content_hash(sources + external::ToolFiles(others).content_fingerprint());

    const std::string released = scope + code.named_hash;
    const bool is_taken = std::ranges::any_of(known, [&](const auto& entry) { return entry.second == released; });
    std::string fingerprint = is_taken ? exact : released;
    if (known.contains(exact)) {
      fingerprint = known.at(exact);
    } else if (known.contains(by_sources)) {
      has_doubt = true;
      if (std::ranges::all_of(programs, [&](const fs::path& program) { return built.contains(program); }))
        fingerprint = known.at(by_sources);
    }
    for (const std::string& version : {exact, by_sources}) {
      if (!known.contains(version)) new_versions[version] = fingerprint;
    }
    return fingerprint.substr(scope.size());
  }
};

}  // namespace

VersionedContest make_contest(const Workspace& workspace, const ChosenProblem& chosen, Store::Use use) {
  const ContestTools& tools = chosen.config.tools;
  const bool may_build = tools.tools_build && use == Store::Use::kWork;
  if (may_build) bring_tools_up_to_date(tools, workspace.root(), workspace.tools_stamp(chosen.key.name));
  const bool has_sources = tools.tools_build && !tools.tool_sources.empty();
  VersionMatcher matcher{stored_tool_versions(workspace.database_file()),
                         has_sources ? hash_of_tool_sources(tools, workspace.root()) : ""};
  const auto make = [&] {
    matcher.new_versions.clear();
    auto rules = external::make_problem(chosen.config, chosen.settings, workspace.root(),
                                        [&](const external::ToolCode& code) { return matcher.hash_for(code); });
    return VersionedContest{std::move(rules), matcher.new_versions};
  };
  VersionedContest contest = make();
  if (!matcher.has_doubt || !may_build) return contest;
  matcher.built = programs_of_tools_build(matcher.programs_seen, tools, workspace.root());
  return make();
}

std::string replace_fingerprint(Store& store, const std::string& fingerprint) {
  std::string next = content_hash(fingerprint);
  store.remember_tool_versions({{fingerprint, next}});
  return next;
}

std::string latest_fingerprint(const Workspace& workspace, std::string fingerprint) {
  const KeyValues known = stored_tool_versions(workspace.database_file());
  while (known.contains(fingerprint)) fingerprint = known.at(fingerprint);
  return fingerprint;
}

}  // namespace ahc
