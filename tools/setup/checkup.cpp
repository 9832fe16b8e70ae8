#include "setup/checkup.hpp"

#include <stdexcept>

#include "batch/case_choice.hpp"
#include "bundle/provenance.hpp"
#include "core/numbers.hpp"
#include "problems/external/tool_command.hpp"
#include "problems/external/tools_build.hpp"
#include "snapshot/cpp_solver.hpp"
#include "snapshot/solver_build.hpp"
#include "support/clipboard.hpp"
#include "support/format.hpp"
#include "worker/worker.hpp"

namespace ahc {
namespace {

std::string version_of(const std::string& program, const std::string& advice) {
  if (!find_on_path(program)) throw std::runtime_error(program + " is not on PATH. " + advice);
  const Captured said = capture({{program, "--version"}}, ErrorStream::kWithOutput);
  if (said.status != 0) throw std::runtime_error(external::as_one_line(said.output));
  return said.output.substr(0, said.output.find('\n'));
}

// A program that uses the library, with the flags that `ahc init` writes.
void compile_and_run(const std::string& flags) {
  const ScratchFolder folder;
  write_file(folder.path() / "main.cpp", "#include \"search/state.hpp\"\nint main() {}\n");
  const std::string command = fmt::format(R"(g++ {} -I"${}" main.cpp && ./a.out)", flags, kLibraryVariable);
  const Captured said =
      capture({{"/bin/sh", "-c", command}, folder.path(), build_environment()}, ErrorStream::kWithOutput);
  if (said.status != 0) throw std::runtime_error(external::as_one_line(said.output));
}

std::string check_compiler() {
  std::string version = version_of("g++", "Install GCC 12 or later, or Clang under that name");
  compile_and_run(kReleaseFlags);
  return version;
}

std::string check_sanitizers() {
  compile_and_run(kDebugFlags);
  return "ready for ahc run --debug";
}

// The official tools' lock files are of version 4, which Cargo reads from 1.78 on.
std::string check_cargo() {
  constexpr int kOldestMinorVersion = 78;
  constexpr std::string_view kPrefix = "cargo 1.";
  std::string version = version_of("cargo", external::kCargoAdvice);
  const std::string rest = version.starts_with(kPrefix) ? version.substr(kPrefix.size()) : "";
  if (parse_integer<int>(rest.substr(0, rest.find('.'))).value_or(kOldestMinorVersion) >= kOldestMinorVersion)
    return version;
  throw std::runtime_error(version + " is old. " + external::kCargoAdvice);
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
  std::vector<Check> checks{{"compiler", kRequired, check_compiler},
                            {"sanitizers", kOptional, check_sanitizers},
                            {"debugger", kOptional, [] { return version_of("gdb", "ahc replay --gdb needs it"); }},
                            {"cargo", kOptional, check_cargo},
                            {"worker", kRequired, check_worker},
                            {"clipboard", kOptional, check_clipboard},
                            {"library URL", kOptional, [&] { return check_library_url(workspace); }}};
  for (const auto& table : workspace.config().problems) {
    checks.push_back({table.first, kRequired, [&] { return check_contest(workspace, table.first); }});
  }
  return checks;
}

}  // namespace ahc
