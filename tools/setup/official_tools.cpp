#include "setup/official_tools.hpp"

#include <algorithm>
#include <array>

#include "problems/external/tools_build.hpp"
#include "setup/archive.hpp"
#include "setup/probing.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

constexpr std::array kOfficialPrograms{"gen", "vis", "score", "tester"};

// Relative to `folder`. Empty if it is not built.
fs::path built_program(const fs::path& folder, const std::string& name) {
  for (const fs::path& place : {fs::path("target/release") / name, fs::path(name)}) {
    if (fs::is_regular_file(folder / place)) return place;
  }
  return {};
}

bool has_built_program(const fs::path& folder, const std::string& ending = "") {
  const auto is_there = [&](const char* name) { return !built_program(folder, name + ending).empty(); };
  return std::ranges::any_of(kOfficialPrograms, is_there);
}

bool is_cargo_project(const fs::path& folder) { return fs::exists(folder / "Cargo.toml"); }

bool is_fully_built(const fs::path& folder) {
  const auto is_unbuilt = [&](const std::string& name) {
    return fs::exists(folder / "src" / "bin" / (name + ".rs")) && built_program(folder, name).empty();
  };
  return has_built_program(folder) && std::ranges::none_of(kOfficialPrograms, is_unbuilt);
}

// tools/ comes before the folder itself, whose Cargo.toml may be a solver's.
std::vector<fs::path> places_for_tools(const fs::path& folder) {
  std::vector<fs::path> places{folder / "tools", folder};
  const std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  if (entries.size() == 1) places.insert(places.end(), {entries.front() / "tools", entries.front()});
  return places;
}

}  // namespace

fs::path find_tools_folder(const fs::path& folder, const std::string& origin) {
  for (const fs::path& place : places_for_tools(folder)) {
    if (is_cargo_project(place) || has_built_program(place)) return place;
    if (!has_built_program(place, ".exe")) continue;
    throw InputError({origin},
                     "these are the tools compiled for Windows. Download the other zip on the problem's "
                     "page, the local version with Rust sources");
  }
  throw InputError({origin},
                   "these are not a contest's tools: there is no Cargo.toml, and no gen, vis or tester. "
                   "Other tools can be described in ahc.toml by their commands");
}

fs::path unpack_tools(const fs::path& zip, const std::string& problem, const fs::path& workspace) {
  const ScratchFolder scratch(workspace);
  const fs::path unpacked = scratch.path() / "zip";
  fs::create_directory(unpacked);
  unpack_zip(zip, unpacked);
  const fs::path tools = find_tools_folder(unpacked, zip);
  for (const std::string& name : {std::string("tools"), problem + "-tools"}) {
    if (fs::exists(fs::symlink_status(workspace / name))) continue;
    fs::rename(tools, workspace / name);
    return workspace / name;
  }
  throw InputError({zip.native()}, fmt::format("tools/ and {}-tools/ both exist, and nothing is unpacked over them. "
                                               "Unpack it yourself, and give that folder to --tools",
                                               problem));
}

void build_official_tools(const fs::path& folder, const fs::path& workspace, ContestTools& tools) {
  if (!is_cargo_project(workspace / folder)) return;
  tools.tools_build = fmt::format("cd {} && cargo build --release", shell_quote(folder.native()));
  for (const char* const source : {"Cargo.toml", "src"}) {
    if (fs::exists(workspace / folder / source)) tools.tool_sources.push_back(folder / source);
  }
  if (is_fully_built(workspace / folder)) return;
  if (!find_on_path("cargo"))
    throw InputError(fmt::format("the tools are not built, and Cargo is missing. {}", external::kCargoAdvice));
  external::run_tools_build(*tools.tools_build, workspace);
}

std::optional<std::string> official_program(const fs::path& folder, const std::string& name,
                                            const fs::path& workspace) {
  const fs::path program = built_program(workspace / folder, name);
  if (program.empty()) return std::nullopt;
  return as_command_word(folder / program);
}

ContestTools describe_official_tools(const fs::path& folder, const fs::path& workspace) {
  ContestTools tools;
  build_official_tools(folder, workspace, tools);
  const auto program = [&](const std::string& name) { return official_program(folder, name, workspace); };
  if (const auto gen = program("gen")) {
    tools.generator = *gen + " {seeds}";
    tools.features = probe_feature_names(*tools.generator, workspace);
  } else if (fs::is_directory(workspace / folder / "in")) {
    tools.inputs = folder / "in";
  } else {
    throw InputError({folder.native()}, "the tools have no gen, and no folder in/");
  }
  if (const auto scorer = program("vis") ? program("vis") : program("score"))
    tools.scorer = *scorer + " {input} {answer}";
  const std::string input = first_input(tools, workspace);
  if (const auto tester = program("tester")) tools.tester = probe_tester_command(*tester, input, workspace);
  if (!tools.scorer && !tools.tester) throw InputError({folder.native()}, "the tools have neither vis nor tester");
  return tools;
}

}  // namespace ahc
