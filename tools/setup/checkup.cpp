#include "setup/checkup.hpp"

#include <re2/re2.h>

#include "batch/case_choice.hpp"
#include "build/compiler_call.hpp"
#include "bundle/provenance.hpp"
#include "config/toml_fields.hpp"
#include "problems/external/tool_command.hpp"
#include "setup/init.hpp"
#include "support/desktop.hpp"
#include "support/format.hpp"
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

std::string check_compiler(const Workspace& workspace) {
  std::string version = version_of("g++", "Install GCC 12 or later, or Clang under that name");
  compile_and_run(shell_join(read_judge(workspace.config(), workspace.root()).flags_for("g++")));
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

// The 85 of "cargo 1.85.0 (...)" or of "1.85". 0 if there is none.
int minor_version_in(const std::string& text) {
  int minor_version = 0;
  RE2::PartialMatch(text, R"(\b1\.(\d{1,4}))", &minor_version);
  return minor_version;
}

// The newest Cargo 1.x that the project's files ask for, and the reason.
std::pair<int, std::string> cargo_needed_by(const fs::path& manifest) {
  std::map<std::string, int> first_with{
      {"edition 2018", 31}, {"edition 2021", 56}, {"edition 2024", 85}, {"version 3", 53}, {"version 4", 78}};
  const fs::path lock = fs::path(manifest).replace_extension(".lock");
  const toml::table document = parse_toml(read_file(manifest));
  const std::string edition = "edition " + document.at_path("package.edition").value_or(std::string());
  const std::string stated = "rust-version " + document.at_path("package.rust-version").value_or(std::string());
  const std::string format =
      fmt::format("version {}", fs::exists(lock) ? parse_toml(read_file(lock))["version"].value_or(0) : 0);
  const auto need = [](int minor_version, const fs::path& file, const std::string& fact) {
    return std::pair(minor_version, fs::proximate(file).native() + " has " + fact);
  };
  return std::max({need(first_with[edition], manifest, edition), need(minor_version_in(stated), manifest, stated),
                   need(first_with[format], lock, format)});
}

// Cargo is asked in the tools' folder, where a rust-toolchain.toml may choose its version.
std::string check_cargo(const Workspace& workspace) {
  constexpr int kFirstWithEdition2024 = 85;
  const auto check = [](const std::pair<int, std::string>& need, const fs::path& folder) {
    const auto& [minor_version, reason] = need;
    std::string version = version_of("cargo", kCargoAdvice, folder);
    if (minor_version_in(version) >= minor_version) return version;
    throw std::runtime_error(
        fmt::format("{} is too old: {}, which needs 1.{}. {}", version, reason, minor_version, kCargoAdvice));
  };
  std::vector<std::string> sources;
  for (const auto& [name, config] : workspace.config().problems)
    std::ranges::copy(config.tools.tool_sources, std::back_inserter(sources));
  sources.emplace_back("tools/Cargo.toml");  // before there is any contest
  std::string version;
  for (const fs::path& file : external::paths_in(workspace.root(), sources)) {
    if (file.filename() == "Cargo.toml" && fs::exists(file)) version = check(cargo_needed_by(file), file.parent_path());
  }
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
  const auto [url, warning] = library_url(bundle::library_provenance(), workspace.config().library_url);
  if (warning) throw InputError((url ? *url + ": " : "") + *warning);
  return url.value();
}

// Generates an input, and has the scorer judge an empty answer to it.
std::string check_contest(const Workspace& workspace, const std::string& name) {
  const ChosenProblem chosen = workspace.problem({name});
  const Problem& problem = *chosen.rules;
  const Text input = problem.input_of(configured_seeds(workspace, chosen.config).front());
  problem.features(input);
  problem.judge(input, {"an empty answer", ""});
  return fmt::format("its tools run; objective {}, time limit {} s", kObjectiveNames[problem.objective()],
                     problem.time_limit());
}

}  // namespace

bool check_up(const Workspace& workspace, const std::function<void(const Finding&)>& report) {
  using enum Finding::Grade;
  bool is_ready = true;
  // `run` says what it found, or throws with what to do.
  const auto check = [&](const std::string& subject, Finding::Grade if_amiss, const std::function<std::string()>& run) {
    try {
      report({subject, kFine, run()});
    } catch (const std::exception& error) {
      report({subject, if_amiss, error.what()});
      is_ready &= if_amiss != kFailure;
    }
  };
  check("compiler", kFailure, [&] { return check_compiler(workspace); });
  check("sanitizers", kWarning, check_sanitizers);
  check("bits/stdc++.h", kWarning, [&] { return check_header(workspace, "bits/stdc++.h", kGccAdvice); });
  check("AtCoder Library", kWarning, [&] { return check_header(workspace, "atcoder/all", kAclAdvice); });
  check("debugger", kWarning, [] { return version_of("gdb", "ahc replay --gdb needs it"); });
  check("cargo", kWarning, [&] { return check_cargo(workspace); });
  check("worker", kFailure, check_worker);
  check("clipboard", kWarning, check_clipboard);
  check("library URL", kWarning, [&] { return check_library_url(workspace); });
  for (const auto& table : workspace.config().problems)
    check(table.first, kFailure, [&] { return check_contest(workspace, table.first); });

  // An empty answer cannot show that a scorer is right, so the marks of `ahc init` count until the user removes them.
  Place place{kConfigFile};
  for (const std::string& line : split_at(content_if_readable(workspace.root() / kConfigFile).value_or(""), '\n')) {
    ++place.line;
    if (line.find(fmt::format("# {}", kDoubtMark)) == std::string::npos) continue;
    report({"marked line", kWarning,
            place.to_string() + ": this line is still marked CHECK. Check the line, and then remove the comment"});
  }
  return is_ready;
}

}  // namespace ahc
