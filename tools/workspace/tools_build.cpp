#include "workspace/tools_build.hpp"

#include "build/solver_build.hpp"
#include "problems/external/tool_command.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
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
void rebuild_from(const ToolFiles& sources, const std::string& command, const BuildSite& site) try {
  SolverBuild(site).run({with_own_target(command), [&] { return sources.contents(); }, {}, announcement_of(command)});
} catch (const std::runtime_error& error) {
  fail_to_build(command, error.what());
}

bool lacks_a_program(const ContestTools& tools, const fs::path& workspace) {
  for (const auto& command : {tools.generator, tools.scorer, tools.tester, tools.visualizer}) {
    if (command && !external::ToolCommand("tool", *command, workspace).missing_program().empty()) return true;
  }
  return false;
}

}  // namespace

void bring_tools_up_to_date(const ContestTools& tools, const fs::path& workspace, const fs::path& stamp) {
  const ToolFiles sources(paths_in(workspace, tools.tool_sources));
  const bool is_known = !tools.tool_sources.empty() && fs::exists(stamp);
  const bool has_changed = is_known && read_file(stamp).content != sources.content_fingerprint();
  if (is_known && !has_changed && !lacks_a_program(tools, workspace)) return;
  if (has_changed) {
    rebuild_from(sources, *tools.tools_build, {workspace, stamp.native() + ".builds"});
  } else {
    run_tools_build(*tools.tools_build, workspace);
  }
  remember_tools_as_built(tools, workspace, stamp);
}

void remember_tools_as_built(const ContestTools& tools, const fs::path& workspace, const fs::path& stamp) {
  if (!tools.tool_sources.empty())
    write_file(stamp, ToolFiles(paths_in(workspace, tools.tool_sources)).content_fingerprint());
}

void run_tools_build(const std::string& command, const fs::path& workspace) {
  say(announcement_of(command));
  const int status = capture({{"/bin/sh", "-c", "exec >&2; " + with_own_target(command)}, workspace}).status;
  if (status != 0) fail_to_build(command, fmt::format("status {}", status));
}

}  // namespace ahc
