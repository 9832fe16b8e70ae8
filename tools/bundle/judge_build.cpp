#include "bundle/judge_build.hpp"

#include <re2/re2.h>

#include "config/toml_fields.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/locks.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "worker/worker.hpp"

namespace ahc::bundle {
namespace {

// With only the variables that it takes to find and start a compiler or an interpreter.
// A speed that the worker sets is passed on, with a copy of the clock library, since the worker's own is hidden.
std::vector<std::string> in_bare_environment(const std::vector<std::string>& command, KeyValues variables) {
  for (const char* name : {"PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH", "JAVA_HOME", "SDKROOT", "CARGO_HOME",
                           "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_VERSION"}) {
    if (const char* const value = std::getenv(name)) variables.emplace(name, value);
  }
  std::vector<std::string> words{
      "/bin/sh", "-c", R"(exec /usr/bin/env -i ${AHC_SPEED:+AHC_SPEED=$AHC_SPEED LD_PRELOAD=./ahc-clock.so} "$@")",
      "sh"};
  for (const auto& [name, value] : variables) words.push_back(name + "=" + value);
  return concatenated(words, command);
}

// Only the crates in use, since all of them take minutes to compile.
std::string judges_manifest(const Judge& judge, const Bundle& bundle, const std::string& edition) {
  toml::table crates;
  for (const std::string& name : bundle.crates) {
    toml::array features;
    for (const std::string& feature : judge.rust_crates.at(name).features) features.push_back(feature);
    crates.insert(name, toml::table{{"version", "=" + judge.rust_crates.at(name).version}, {"features", features}});
  }
  return toml_text(toml::table{{"package", toml::table{{"name", "main"}, {"version", "0.0.0"}, {"edition", edition}}},
                               {"profile", toml::table{{"release", toml::table{{"lto", judge.rust_lto}}}}},
                               {"dependencies", crates},
                               {"workspace", toml::table{}}});
}

// The words of the solver's command before its script, such as `go run`. Empty if it shows none.
std::vector<std::string> interpreter_of(const Sources& sources, const fs::path& workspace) {
  std::vector<std::string> words;
  for (const PlacedWord& word : placed_words(sources.command)) {
    if (word.is_program) words.clear();
    if (word.path().filename() == sources.file.filename()) return words;
    const bool is_path = word.text.find('/') != std::string::npos;
    if (word.is_program || !words.empty()) words.push_back(is_path ? (workspace / word.path()).native() : word.text);
  }
  return {};
}

}  // namespace

JudgeBuild::JudgeBuild(const Workspace& workspace, const Submission& submission,
                       std::optional<std::vector<std::string>> cpp_flags)
    : workspace_(workspace), submission_(submission), cpp_flags_(std::move(cpp_flags)) {
  const CoreLease core(Turn::kFirst);
  fs::create_directories(folder_);
  std::error_code is_not_linux;
  fs::copy(sibling_program("ahc").replace_filename(kClockLibrary), folder_, is_not_linux);
  const Sources& sources = submission.sources;
  if (sources.language() == Language::kCpp) {
    build_cpp();
  } else if (sources.language() == Language::kRust) {
    build_rust();
  } else {
    sources.file.extension() == ".py" ? build_python() : build_other();
  }
}

Command JudgeBuild::command(const KeyValues& variables) const {
  const auto hiding = concatenated({"/usr/bin/env", "-u", "LD_PRELOAD"}, hiding_);
  return {concatenated(hiding, in_bare_environment(program_, variables)), folder_};
}

void JudgeBuild::compile(const std::vector<std::string>& words, const KeyValues& variables) {
  if (!find_on_path(words.front()) && !fs::exists(words.front())) throw CompileError(words.front() + " is not on PATH");
  const Captured said = capture({in_bare_environment(words, variables), folder_}, ErrorStream::kWithOutput);
  if (said.status != 0) throw CompileError(said.output);
}

// The judge has some libraries that this machine finds only through the build's include paths.
void JudgeBuild::build_cpp() {
  const Sources& sources = submission_.sources;
  const bool is_c = sources.file.extension() == ".c";
  const Judge& judge = *submission_.judge;
  std::string compiler = is_c ? "gcc" : judge.cpp_compiler;
  // The build may name one version of it, as in g++-15.
  const std::string own = sources.has_cpp_call() ? sources.compile->program : compiler;
  if (!find_on_path(compiler) || ("-" + fs::path(own).filename().native()).find("-" + compiler) != std::string::npos)
    compiler = own;
  const std::string file = is_c ? "submission.c" : "submission.cpp";
  write_file(folder_ / file, submission_.bundle.code);
  fs::create_directories(scratch_.path() / "judge");
  for (const fs::path& searched : sources.include_folders) {
    for (std::error_code found_earlier; const std::string& library : judge.cpp_libraries) {
      if (fs::exists(searched / library))
        fs::create_symlink(searched / library, scratch_.path() / "judge" / library, found_earlier);
    }
  }
  if (!cpp_flags_) cpp_flags_ = judge.flags_for(compiler);
  auto words = concatenated({compiler, file, "-o", "a.out", "-isystem", "../judge", "-lm"}, *cpp_flags_);
  for (const std::string& name :
       sources.has_cpp_call() ? sources.compile->values_of("-l") : std::vector<std::string>()) {
    const std::string family = name.substr(0, name.find('_'));
    if (judge.has_include(family) || judge.has_include(family + ".h")) words.push_back("-l" + name);
  }
  compile(words);
  program_ = {folder_ / "a.out"};
  const std::string libraries = capture({{"/bin/sh", "-c", "ldd a.out"}, folder_}, ErrorStream::kDiscarded).output;
  std::set<fs::path> needed;
  re2::StringPiece rest(libraries);
  for (std::string folder; RE2::FindAndConsume(&rest, "=> (/.*)/", &folder);) needed.insert(folder);
  hide_users_files(needed, {"true"});
}

// The project stays, so that its crates are compiled once. Cargo starts elsewhere, away from the user's settings.
void JudgeBuild::build_rust() {
  const Judge& judge = *submission_.judge;
  const fs::path project = workspace_.work_folder() / "bundle-crates";
  const Descriptor lock = lock_for_building(project / "lock");
  const std::string edition = judge.local_rust_edition();
  write_file(project / "Cargo.toml", judges_manifest(judge, submission_.bundle, edition));
  write_file(project / "src/main.rs", submission_.bundle.code);
  KeyValues variables{{"RUSTFLAGS", judge.rust_flags() + " -A warnings"},
                      {"CARGO_TARGET_DIR", project / "target"},
                      {"RUSTC_BOOTSTRAP", "-1"}};  // which turns nightly features off
  const std::string versions =
      capture({{"/bin/sh", "-c", "rustc --version; rustup toolchain list"}, folder_}, ErrorStream::kDiscarded).output;
  if (const std::size_t found = versions.find(judge.rust_version); found == std::string::npos) {
    warn(fmt::format("the check uses your Rust, with edition {0}. For the judge's, run: rustup toolchain install {1}",
                     edition, judge.rust_version));
  } else if (found > versions.find('\n')) {
    variables["RUSTUP_TOOLCHAIN"] = judge.rust_version;
  }
  // Downloading may need the user's variables. Without a network, the crates may be here already.
  const std::string manifest = "--manifest-path=" + (project / "Cargo.toml").native();
  if (find_on_path("cargo")) capture({{"cargo", "fetch", manifest}, folder_, variables}, ErrorStream::kDiscarded);
  compile({"cargo", "build", "--release", "--quiet", "--offline", manifest}, variables);
  // Clippy knows which functions of the standard library are newer than the judge's.
  write_file(project / "clippy.toml", fmt::format("msrv = \"{}\"\n", judge.rust_version));
  const std::vector<std::string> clippy{"cargo",   "clippy",        "--release",
                                        "--quiet", "--offline",     manifest,
                                        "--",      "-Aclippy::all", "-Dclippy::incompatible_msrv"};
  const Captured linted = capture({in_bare_environment(clippy, variables), folder_}, ErrorStream::kWithOutput);
  if (linted.status != 0 && linted.output.find("MSRV") != std::string::npos) throw CompileError(linted.output);
  fs::copy_file(project / "target/release/main", folder_ / "main");
  program_ = {folder_ / "main"};
  hide_users_files({}, {"true"});
}

// The judge's build step has none of its variables.
void JudgeBuild::build_python() {
  const Bundle& bundle = submission_.bundle;
  write_file(folder_ / "Main.py", bundle.code);
  for (const std::string& name : bundle.absent_packages)
    write_file(folder_ / (name + ".py"), "raise ModuleNotFoundError('the judge has no module ' + __name__)\n");
  program_ = {bundle.python.front(), "Main.py"};
  compile({program_.front(), "-m", "py_compile", "Main.py"});
  hide_users_files({bundle.python.begin() + 1, bundle.python.end()}, {program_.front(), "-c", ""});
  Command build_step = command({});
  std::ranges::copy(submission_.judge->python_build_arguments, std::back_inserter(build_step.words));
  Worker().attempt({build_step, {.seconds = 60}}, "");
}

void JudgeBuild::build_other() {
  const fs::path file = submission_.sources.file.filename();
  write_file(folder_ / file, submission_.bundle.code);
  if (file.extension() == ".java") {
    compile({"javac", file});
    program_ = {"java", "-cp", ".", file.stem()};
  } else if (program_ = interpreter_of(submission_.sources, workspace_.root()); can_run()) {
    program_.push_back(file);
  }
}

// An absolute path would still lead to the user's files. Linux lets us cover them, unless namespaces are turned off.
void JudgeBuild::hide_users_files(std::set<fs::path> needed, const std::vector<std::string>& trial) {
  needed.insert(folder_);
  std::set<fs::path> hidden{fs::canonical(workspace_.root()), fs::canonical(fs::temp_directory_path()), "/tmp"};
  if (const char* const home = std::getenv("HOME"); home != nullptr && fs::path(home).has_relative_path())
    hidden.insert(fs::weakly_canonical(home));
  std::string script = "set -e; ";
  for (fs::path outer; const fs::path& folder : hidden) {
    if ((!outer.empty() && is_inside(folder, outer)) || !fs::exists(folder)) continue;
    script += fmt::format("cd {0}; mount -t tmpfs none {0}; ", shell_quote((outer = folder).native()));
    for (const fs::path& kept : needed) {
      if (!is_inside(kept.lexically_normal(), folder) || !fs::exists(kept)) continue;
      script += fmt::format("mkdir -p {0}; mount --no-canonicalize --rbind {1} {0}; ", shell_quote(kept.native()),
                            as_command_word(kept.lexically_normal().lexically_relative(folder)));
    }
  }
  if (!find_on_path("unshare") || !find_on_path("nsenter")) return;
  script += "cd " + shell_quote(folder_.native()) + "; echo $$; read -r never";
  namespace_.emplace(Command{{"unshare", "--map-root-user", "--mount", "/bin/sh", "-c", script}},
                     ErrorStream::kDiscarded);
  const std::string keeper = namespace_->read_line().value_or("none");
  hiding_ = {"nsenter", "--target", keeper, "--user", "--mount", "--wd", "--preserve-credentials"};
  if (capture({concatenated(hiding_, trial)}, ErrorStream::kDiscarded).status != 0) hiding_.clear();
}

}  // namespace ahc::bundle
