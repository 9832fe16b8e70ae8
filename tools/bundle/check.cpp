#include "bundle/check.hpp"

#include <algorithm>
#include <cstdlib>

#include "batch/case_choice.hpp"
#include "batch/verdict.hpp"
#include "build/compiler_call.hpp"
#include "config/toml_fields.hpp"
#include "snapshot/solver_site.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "workspace/solver_job.hpp"

namespace ahc::bundle {
namespace {

// The commands that compile and run a bundle as the judge would: alone, in an empty folder.
struct JudgeBuild {
  std::vector<std::string> compile{};  // empty if the language needs no such step, or if we know of none
  std::vector<std::string> run{};      // empty if we do not know how to
};

// The judge has some libraries that this machine finds only through the build's include paths.
JudgeBuild of_cpp(const Sources& sources, const fs::path& file) {
  const fs::path folder = file.parent_path();
  const bool is_own_compiler = sources.compile && sources.compile->program.find("++") != std::string::npos;
  std::string compiler = file.extension() == ".c" ? "gcc" : "g++";
  if (is_own_compiler) compiler = sources.compile->program;
  std::vector<std::string> words = judges_flags(compiler);
  if (compiler == "gcc") words.front() = "-lm";  // in place of the standard of C++
  words.insert(words.begin(), {compiler, file.filename(), "-o", "a.out", "-isystem", "../judge"});
  fs::create_directories(folder / "../judge");
  for (const fs::path& searched : sources.include_folders) {
    for (const char* library : kJudgesLibraries) {
      std::error_code found_earlier;
      if (fs::exists(searched / library))
        fs::create_symlink(searched / library, folder / "../judge" / library, found_earlier);
    }
  }
  return {words, {folder / "a.out"}};
}

// The nearest Cargo.toml above `main` that has this table. Empty if there is none.
std::pair<fs::path, toml::table> manifest_with(const char* key, const fs::path& main) {
  for (fs::path folder = main.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!fs::exists(folder / "Cargo.toml")) continue;
    toml::table manifest = parse_toml(read_file(folder / "Cargo.toml"));
    if (manifest.contains(key)) return {folder, std::move(manifest)};
  }
  return {};
}

// The judge has the usual crates, but none from a folder of the user's. Templates list all of them, which take minutes
// to compile. ac-library-rs is used as ac_library.
toml::table published_crates(const toml::table& manifest, const toml::table& root, const std::string& code) {
  toml::table crates;
  if (const toml::table* const listed = manifest["dependencies"].as_table()) {
    for (const auto& [name, crate] : *listed) {
      const bool is_own = crate.at_path("path") || root["workspace"]["dependencies"][name.str()]["path"];
      if (!is_own && code.find(name.str().substr(0, name.str().find('-'))) != std::string::npos)
        crates.insert(name, crate);
    }
  }
  return crates;
}

JudgeBuild of_rust(const Sources& sources, const std::string& code, const fs::path& file, const fs::path& cache) {
  const auto [project, manifest] = manifest_with("package", sources.file);
  const auto [root_folder, root] = manifest_with("workspace", sources.file);
  std::string edition = root.at_path("workspace.package.edition").value_or("2021");
  edition = manifest.at_path("package.edition").value_or(edition);
  if (sources.compile && sources.compile->has("--edition")) edition = sources.compile->values_of("--edition").back();
  const toml::table crates = published_crates(manifest, root, code);
  const fs::path folder = file.parent_path();
  if (crates.empty()) {
    return {{"rustc", "-O", "--edition", edition, "--crate-name", "main", "-o", "a.out", file.filename()},
            {folder / "a.out"}};
  }

  toml::table shared;
  if (const auto inherited = root.at_path("workspace.dependencies")) shared.insert("dependencies", inherited);
  const toml::table package{
      {"name", manifest.at_path("package.name").value_or("main")}, {"version", "0.1.0"}, {"edition", edition}};
  const toml::table program{{"name", "submission"}, {"path", file.filename().native()}};
  write_file(
      folder / "Cargo.toml",
      toml_text(toml::table{
          {"package", package}, {"bin", toml::array{program}}, {"dependencies", crates}, {"workspace", shared}}));
  const fs::path lock = (root_folder.empty() ? project : root_folder) / "Cargo.lock";
  if (fs::exists(lock)) fs::copy_file(lock, folder / "Cargo.lock");
  return {{"cargo", "build", "--release", "--quiet", "--target-dir", cache}, {cache / "release/submission"}};
}

// With the solver's own interpreter, such as pypy3, if its command shows one.
JudgeBuild of_script(const Submission& submission, const fs::path& file, const fs::path& workspace) {
  if (file.extension() == ".java") return {{"javac", file.filename()}, {"java", "-cp", ".", file.stem()}};
  const bool is_python = file.extension() == ".py";
  std::string interpreter = is_python ? "python3" : "";
  const std::vector<PlacedWord> words = placed_words(submission.solver ? submission.solver->command() : "");
  for (const PlacedWord& word : words) {
    const auto program = std::ranges::find_if(words, &ShellWord::is_program);
    if (word.is_program || word.path().filename() != file.filename() ||
        (is_python && program->text.find("py") == std::string::npos))
      continue;
    interpreter = program->is_looked_up_on_path() ? program->text : (workspace / program->path()).native();
  }
  if (is_python) return {{interpreter, "-m", "py_compile", file.filename()}, {interpreter, file}};
  return interpreter.empty() ? JudgeBuild{} : JudgeBuild{.run = {interpreter, file}};
}

JudgeBuild prepare_judge_build(const Submission& submission, const Workspace& workspace, const fs::path& folder) {
  const Sources& sources = submission.sources;
  fs::path file = folder / sources.file.filename();
  if (sources.language() == Language::kCpp && file.extension() != ".c") file.replace_filename("submission.cpp");
  write_file(file, submission.bundle.code);
  if (sources.language() == Language::kCpp) return of_cpp(sources, file);
  if (sources.language() == Language::kOther) return of_script(submission, file, workspace.root());
  return of_rust(sources, submission.bundle.code, file, workspace.work_folder() / "bundle-crates");
}

// With only the variables that it takes to find and start a compiler or an interpreter.
std::vector<std::string> in_bare_environment(const std::vector<std::string>& command) {
  std::vector<std::string> words{"/usr/bin/env", "-i"};
  for (const char* name : {"PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH", "JAVA_HOME", "SDKROOT"}) {
    if (const char* const value = std::getenv(name)) words.push_back(fmt::format("{}={}", name, value));
  }
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

// A case, and how the solver did on it.
struct CheckedCase {
  Text input;
  std::optional<Result> result{};
  std::string answer{};
};

std::optional<CheckedCase> stored_baseline(const Workspace& workspace, const Run& run) {
  const Store store = workspace.open_store();
  const std::vector<CaseResult> cases = store.results(run).cases;
  if (cases.empty()) return std::nullopt;
  const auto accepted =
      std::ranges::find(cases, Verdict::kAccepted, [](const CaseResult& entry) { return entry.result.verdict; });
  const CaseResult& entry = accepted == cases.end() ? cases.front() : *accepted;
  if (!store.has_outputs(run.id, entry.position)) return std::nullopt;
  return CheckedCase{{entry.input.description(), store.input(entry.input.id)},
                     entry.result,
                     store.outputs(run, entry.position).answer};
}

CheckedCase fresh_baseline(const Workspace& workspace, const Submission& submission) {
  const ChosenProblem& problem = submission.problem;
  const Seed seed = configured_seeds(workspace, problem.config).front();
  CheckedCase baseline{{CaseRef{.seed = seed}.description(), problem.rules->input_of(seed).content}};
  if (!submission.solver) return baseline;
  const SolverSite site(*submission.solver, workspace.root(), SolverSite::Use::kOneCase);
  const Job job =
      solver_job(site.start().command, submission.solver->spec, {.limits = submission.limits}, *problem.rules);
  Attempt attempt = Worker().attempt(job, baseline.input.content);
  baseline.result = judge_attempt(*problem.rules, baseline.input, attempt, job.limits);
  baseline.answer = attempt.answer;
  return baseline;
}

void run_case(Check& check, const Workspace& workspace, const Submission& submission, const Command& program) {
  const Problem& problem = *submission.problem.rules;
  const bool is_runs_problem = submission.run && submission.run->conditions.settings == submission.problem.settings;
  std::optional<CheckedCase> baseline = is_runs_problem ? stored_baseline(workspace, *submission.run) : std::nullopt;
  if (!baseline) baseline = fresh_baseline(workspace, submission);
  const Job job{.solver = program, .limits = submission.limits, .tester = problem.tester()};
  Attempt attempt = Worker().attempt(job, baseline->input.content);
  check.input = baseline->input.name;
  check.of_bundle = judge_attempt(problem, baseline->input, attempt, job.limits);
  check.of_solver = baseline->result;
  check.has_same_answer = baseline->result && attempt.answer == baseline->answer;
}

}  // namespace

Check check_submission(const Workspace& workspace, const Submission& submission) {
  const ScratchFolder scratch;
  const fs::path folder = scratch.path() / "submission";
  const JudgeBuild build = prepare_judge_build(submission, workspace, folder);
  Check check;
  if (!build.compile.empty()) {
    const std::string& compiler = build.compile.front();
    if (!find_on_path(compiler) && !fs::exists(compiler)) return {.why_not_run = compiler + " is not on PATH"};
    // Rust's tools are found through variables of their own, which add no search path.
    const bool is_rust = submission.sources.language() == Language::kRust;
    const Captured said =
        capture({is_rust ? build.compile : in_bare_environment(build.compile), folder}, ErrorStream::kWithOutput);
    if (said.status != 0) return {.compile_errors = said.output};
    check.is_compiled = true;
  }
  if (build.run.empty())
    return {.why_not_run = "ahc does not know how the judge runs " + submission.sources.file.filename().native()};
  try {
    if (submission.problem.rules) run_case(check, workspace, submission, {in_bare_environment(build.run), folder});
  } catch (const InputError& error) {
    check.why_not_run = error.what();
  }
  return check;
}

}  // namespace ahc::bundle
