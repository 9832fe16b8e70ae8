#include "setup/checkup.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "batch/case_choice.hpp"
#include "build/compiler_call.hpp"
#include "build/compiler_flags.hpp"
#include "build/solver_build.hpp"
#include "bundle/provenance.hpp"
#include "problems/external/tool_command.hpp"
#include "problems/external/tool_files.hpp"
#include "setup/cargo_version.hpp"
#include "setup/contest_table.hpp"
#include "support/clipboard.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "worker/worker.hpp"
#include "workspace/tools_build.hpp"

namespace ahc {
namespace {

constexpr const char* kGccAdvice =
    "It comes with GCC. On macOS, run `brew install gcc`, and use its compiler, such as g++-15, in `build`";
constexpr const char* kAclAdvice =
    "Run `git clone https://github.com/atcoder/ac-library ~/ac-library`, and add include = [\"~/ac-library\"] to the "
    "contest in ahc.toml";

std::string version_of(const std::string& program, const std::string& advice, const fs::path& folder = {}) {
  if (!find_on_path(program)) throw std::runtime_error(program + " is not on PATH. " + advice);
  const Captured said = capture({{program, "--version"}, folder}, ErrorStream::kWithOutput);
  if (said.status != 0) throw std::runtime_error(external::as_one_line(said.output));
  return said.output.substr(0, said.output.find('\n'));
}

// A program that includes `header`. Returns the compiler's complaint, if it has one.
std::optional<std::string> trouble_with(const std::string& header, const std::string& options) {
  const ScratchFolder folder;
  write_file(folder.path() / "main.cpp", "#include <" + header + ">\nint main() {}\n");
  const Captured said =
      capture({{"/bin/sh", "-c", "g++ main.cpp " + options}, folder.path()}, ErrorStream::kWithOutput);
  return said.status == 0 ? std::nullopt : std::optional(external::as_one_line(said.output));
}

void compile_and_run(const std::string& flags) {
  const std::string options = flags + " -I " + shell_quote((shared_folder() / "solver").native()) + " && ./a.out";
  if (const auto trouble = trouble_with("search/state.hpp", options)) throw std::runtime_error(*trouble);
}

std::string check_compiler() {
  std::string version = version_of("g++", "Install GCC 12 or later, or Clang under that name");
  compile_and_run(shell_join(judges_flags("g++")));
  return version;
}

std::string check_sanitizers() {
  compile_and_run(std::string("-std=gnu++20 ") + kDebugFlags);
  return "ready for ahc run --debug";
}

// It is looked for where the contests' builds look.
std::string check_header(const Workspace& workspace, const std::string& header, const std::string& advice) {
  std::string options = "-std=gnu++20 -M";
  for (const auto& [name, config] : workspace.config().problems) {
    const BuildSite site = workspace.build_site({.config = config});
    std::vector<fs::path> folders = site.include_folders();
    if (const auto call = config.build ? planned_call(*config.build, site) : std::nullopt) {
      for (const char* option : {"-I", "-isystem"})
        std::ranges::copy(ParsedCall(*call).paths_of(option), std::back_inserter(folders));
    }
    for (const fs::path& folder : folders) options += " -I " + shell_quote(folder.native());
  }
  if (trouble_with(header, options)) throw std::runtime_error("g++ does not find <" + header + ">. " + advice);
  return "<" + header + "> is found";
}

// Those of the contests, and tools/ before there is any.
std::vector<fs::path> cargo_projects_of_tools(const Workspace& workspace) {
  std::vector<fs::path> manifests;
  for (const auto& [name, config] : workspace.config().problems) {
    std::ranges::copy(external::paths_in(workspace.root(), config.tools.tool_sources), std::back_inserter(manifests));
  }
  manifests.push_back(workspace.root() / "tools" / "Cargo.toml");
  std::vector<fs::path> projects;
  for (const fs::path& file : manifests) {
    if (file.filename() == "Cargo.toml" && fs::exists(file)) projects.push_back(file.parent_path());
  }
  return projects;
}

// Cargo is asked in the tools' folder, where a rust-toolchain.toml may choose its version.
std::string check_cargo(const Workspace& workspace) {
  constexpr int kFirstWithEdition2024 = 85;
  const auto check = [](const CargoNeed& need, const fs::path& folder) {
    std::string version = version_of("cargo", kCargoAdvice, folder);
    if (minor_version_in(version) >= need.minor_version) return version;
    throw std::runtime_error(
        fmt::format("{} is too old: {}, which needs 1.{}. {}", version, need.reason, need.minor_version, kCargoAdvice));
  };
  std::string version;
  for (const fs::path& project : cargo_projects_of_tools(workspace)) version = check(cargo_needed_by(project), project);
  return version.empty() ? check({kFirstWithEdition2024, "recent tools have edition 2024"}, {}) : version;
}

std::string check_worker() {
  Worker worker;
  const Attempt attempt = worker.attempt({.solver = {{"/bin/cat"}}}, "echo");
  if (attempt.answer != "echo") throw std::runtime_error("it could not run a case: " + attempt.outcome.fault);
  return "runs a case";
}

std::string check_clipboard() {
  if (const auto program = clipboard_program()) return *program;
  throw std::runtime_error("--copy needs wl-clipboard, xclip or xsel");
}

std::string check_library_url(const Workspace& workspace) {
  const bundle::LibraryUrl found = bundle::library_url(workspace.config().library_url);
  if (!found.warnings.empty()) throw InputError(found.warnings.front());
  return found.url.value();
}

// An empty answer cannot show that a scorer is right, so the marks of `ahc init` count until the user removes them.
std::vector<Check> checks_of_marked_lines(const Workspace& workspace) {
  std::vector<Check> checks;
  if (workspace.config().problems.empty()) return checks;
  std::istringstream lines(read_file(workspace.root() / kConfigFile).content);
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    const Place place{kConfigFile, ++number};
    if (line.find(fmt::format("# {}", kDoubtMark)) == std::string::npos) continue;
    checks.push_back({"marked line", Check::Need::kOptional, [place]() -> std::string {
                        throw InputError(
                            place, "this line is still marked CHECK. Check the line, and then remove the comment");
                      }});
  }
  return checks;
}

// Generates an input, and has the scorer judge an empty answer to it.
std::string check_contest(const Workspace& workspace, const std::string& name) {
  const ChosenProblem chosen = workspace.problem({name});
  const Problem& problem = *chosen.rules;
  const Text input = problem.input_of(configured_seeds(workspace, chosen).front());
  problem.features(input);
  problem.judge(input, {"an empty answer", ""});
  return fmt::format("its tools run; objective {}, time limit {} s", kObjectiveNames[problem.objective()],
                     problem.time_limit());
}

}  // namespace

std::vector<Check> checks_of(const Workspace& workspace) {
  using enum Check::Need;
  std::vector<Check> checks{
      {"compiler", kRequired, check_compiler},
      {"sanitizers", kOptional, check_sanitizers},
      {"bits/stdc++.h", kOptional, [&] { return check_header(workspace, "bits/stdc++.h", kGccAdvice); }},
      {"AtCoder Library", kOptional, [&] { return check_header(workspace, "atcoder/all", kAclAdvice); }},
      {"debugger", kOptional, [] { return version_of("gdb", "ahc replay --gdb needs it"); }},
      {"cargo", kOptional, [&] { return check_cargo(workspace); }},
      {"worker", kRequired, check_worker},
      {"clipboard", kOptional, check_clipboard},
      {"library URL", kOptional, [&] { return check_library_url(workspace); }}};
  for (const auto& table : workspace.config().problems) {
    checks.push_back({table.first, kRequired, [&] { return check_contest(workspace, table.first); }});
  }
  std::ranges::move(checks_of_marked_lines(workspace), std::back_inserter(checks));
  return checks;
}

}  // namespace ahc
