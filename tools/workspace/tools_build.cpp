#include "workspace/tools_build.hpp"

#include "build/solver_build.hpp"
#include "problems/external/tool_command.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/locks.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

using external::paths_in;
using external::ToolFiles;

// The commands in ahc.toml look for the programs in the tools' own target/, wherever the user has Cargo put others.
std::string with_own_target(const std::string& command) { return "export CARGO_TARGET_DIR=target; " + command; }

std::string announcement_of(const std::string& command) { return "building the contest's tools: " + command; }

[[noreturn]] void fail_to_build(const std::string& command, const std::string& cause) {
  const std::string advice = command.find("cargo") == std::string::npos ? "" : fmt::format(". {}", kCargoAdvice);
  throw InputError(fmt::format("the contest's tools did not build ({}){}", cause, advice));
}

// Cargo and Make go by the files' times, and those that come out of a new zip can be older than the last build.
std::vector<Compilation> rebuild(const ContestTools& tools, const fs::path& workspace, const fs::path& records) try {
  const ToolFiles sources(paths_in(workspace, tools.tool_sources));
  const std::string& command = *tools.tools_build;
  SolverBuild build({workspace, records});
  build.run({with_own_target(command), [&] { return sources.contents(); }, {}, announcement_of(command)});
  return build.compilations();
} catch (const std::runtime_error& error) {
  fail_to_build(*tools.tools_build, error.what());
}

bool lacks_a_program(const ContestTools& tools, const fs::path& workspace) {
  for (const auto& command : {tools.generator, tools.scorer, tools.tester, tools.visualizer}) {
    if (command && !external::ToolCommand("tool", *command, workspace).missing_program().empty()) return true;
  }
  return false;
}

}  // namespace

void bring_tools_up_to_date(const ContestTools& tools, const fs::path& workspace, const fs::path& stamp) {
  const auto is_known = [&] { return !tools.tool_sources.empty() && fs::exists(stamp); };
  const auto has_changed = [&] {
    return is_known() && read_file(stamp).content != hash_of_tool_sources(tools, workspace);
  };
  const auto is_current = [&] { return is_known() && !has_changed() && !lacks_a_program(tools, workspace); };
  if (is_current()) return;
  const Descriptor lock = lock_for_building(stamp.native() + ".lock");
  if (is_current()) return;
  if (has_changed()) {
    rebuild(tools, workspace, stamp.native() + ".builds");
  } else {
    run_tools_build(*tools.tools_build, workspace);
  }
  remember_tools_as_built(tools, workspace, stamp);
}

std::string hash_of_tool_sources(const ContestTools& tools, const fs::path& workspace) {
  return ToolFiles(paths_in(workspace, tools.tool_sources)).content_fingerprint();
}

std::set<fs::path> programs_of_tools_build(const std::set<fs::path>& programs, const ContestTools& tools,
                                           const fs::path& workspace) try {
  KeyValues before;
  for (const fs::path& program : programs) before[program] = stamp_of(program);
  const ScratchFolder records;  // with none, Make compiles again what it takes for up to date
  const std::vector<Compilation> compilations = rebuild(tools, workspace, records.path());
  std::set<fs::path> built;
  for (const fs::path& program : programs) {
    const auto made_it = [&](const Compilation& made) { return is_same_file(made.output, program); };
    if (stamp_of(program) != before.at(program) || std::ranges::any_of(compilations, made_it)) built.insert(program);
  }
  return built;
} catch (const InputError& error) {
  warn(error.what());
  return {};
}

void remember_tools_as_built(const ContestTools& tools, const fs::path& workspace, const fs::path& stamp) {
  if (!tools.tool_sources.empty()) write_file(stamp, hash_of_tool_sources(tools, workspace));
}

void run_tools_build(const std::string& command, const fs::path& workspace) {
  say(announcement_of(command));
  CoreLease core(Turn::kFirst);
  const std::string line = "exec >&2; " + with_own_target(command);
  const int status = capture({{"/bin/sh", "-c", line}, workspace, variables_for_parallel_build(core)}).status;
  if (status != 0) fail_to_build(command, fmt::format("status {}", status));
}

}  // namespace ahc
