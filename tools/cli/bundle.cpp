#include <iostream>
#include <sstream>

#include "bundle/check.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "config/config.hpp"
#include "report/run_text.hpp"
#include "support/desktop.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

bundle::SubmissionRequest take_submission(Arguments& arguments) {
  bundle::SubmissionRequest request{.problem = take_problem(arguments),
                                    .file = arguments.text("main"),
                                    .solver = {.strategy = arguments.text("strategy"),
                                               .run = arguments.text("run"),
                                               .parameters = arguments.assignments("param")},
                                    .time_limit = parse_time_limit(arguments)};
  std::optional<std::string>& operand = request.problem.name;
  if (request.solver.run && operand) throw UsageError("give a problem, a file or --run, but only one of them");
  if (!request.solver.run && request.file)
    throw UsageError("--main can only be used with --run. Without --run, give the file's name directly");
  if (operand && !is_problem_name(*operand)) request.file = std::exchange(operand, std::nullopt);
  for (const auto& [key, value] : request.solver.parameters) check_parameter_key(key);
  return request;
}

// So that nobody submits another solver than they meant, as `best` might be.
std::string what_is_bundled(const bundle::Submission& submission) {
  std::string text = submission.run ? " --run " + shell_quote(submission.run->name) : "";
  if (submission.choice.strategy) text += " --strategy " + shell_quote(*submission.choice.strategy);
  text += assignments_text("param", submission.choice.parameters);
  return text.empty() ? "" : " with" + text;
}

// Says nothing of a mere compilation that went well, if `is_quiet`.
void print_check(const bundle::Check& check, bool is_quiet) {
  if (check.compile_errors) {
    constexpr int kMostLines = 30;
    std::istringstream lines(*check.compile_errors);
    std::string line;
    for (int count = 0; count < kMostLines && std::getline(lines, line); ++count) say(line);
    return report_error("the bundle does not compile as a single file");
  }
  if (!check.why_not_run.empty()) warn("the bundle was not run: " + check.why_not_run);
  if (!check.of_bundle) {
    if (check.is_compiled && !is_quiet) say("The bundle compiles as a single file");
    return;
  }
  const char* const likeness =
      check.has_same_answer ? ". Its answer is the same as the solver's" : ". Its answer differs from the solver's";
  say(fmt::format("Checked the bundle on {}{}:", check.input, check.of_solver ? likeness : ""));
  for (const auto& [name, result] : {std::pair("bundle", check.of_bundle), std::pair("solver", check.of_solver)}) {
    std::istringstream lines(result ? verdict_lines(*result, Stream::kErrors) : "");
    for (std::string line; std::getline(lines, line);) std::cerr << "  " << name << "  " << line << '\n';
  }
  if (check.has_failed()) report_error("the bundle fails a case that the original solver passes");
}

int bundle_command(Arguments& arguments) {
  if (arguments.has("provenance")) {
    std::cout << to_record(bundle::library_provenance());
    return kExitDone;
  }
  const Workspace workspace = open_workspace(arguments);
  const bundle::Submission submission = make_submission(workspace, take_submission(arguments));
  const bundle::Bundle& bundle = submission.bundle;
  for (const std::string& warning : bundle.warnings) warn(warning);
  std::string defines;
  for (const auto& [name, value] : bundle.defines) defines += fmt::format(" -D{}={}", name, value);
  if (!defines.empty()) say("Added these macros from the build:" + defines);

  const std::optional<std::string> out = arguments.text("out");
  if (out == "-") {
    print_verbatim(bundle.code);
  } else {
    const std::string ending =
        submission.sources.language() == Language::kCpp ? ".cpp" : submission.sources.file.extension();
    const fs::path file = out ? fs::path(*out) : fs::proximate(workspace.root() / ("submission" + ending));
    save_submission(workspace, submission, file);
    say(fmt::format("Wrote {} ({} KiB){}", file.native(), (bundle.code.size() + 1023) / 1024,
                    what_is_bundled(submission)));
  }
  if (arguments.has("copy")) {
    copy_to_clipboard(bundle.code);
    say("Copied the bundle to the clipboard");
  }
  std::cout.flush();
  if (!arguments.has("no-check")) {
    const bundle::Check check = check_submission(workspace, submission);
    print_check(check, out == "-");
    if (check.has_failed()) return kExitFailed;
  }
  try {
    mark_bundled_run(workspace, submission);
  } catch (const std::exception& error) {
    warn(fmt::format("the run was not marked as bundled: {}", error.what()));  // the bundle is what matters
  }
  return kExitDone;
}

const Registration kBundle({
    .name = "bundle",
    .topic = Topic::kDaily,
    .summary = "make one source file to submit, and check it",
    .usage = "[PROBLEM | FILE | --run RUN] [--strategy NAME] [--param KEY=VALUE]... [--out FILE] [--copy]",
    .example = "bundle tiles --strategy anneal --out submission.cpp",
    .options = {{"run", "RUN", "use the sources, strategy and parameters of this run"},
                {"main", "FILE", "with --run: the main source file, if ahc.toml does not name it"},
                {"strategy", "NAME", "the strategy that the submission uses"},
                {"param", "KEY=VALUE", "a parameter value that the submission uses", true},
                {"time-limit", "SEC", "the judge's time limit, if it differs from the solver's default"},
                kSetOption,
                {"out", "FILE",
                 "the file to write, or - for standard output (default: submission.cpp, .rs or .py in the workspace)"},
                {"copy", "", "also copy the file to the clipboard"},
                {"no-check", "", "skip the check, which compiles and runs the file"},
                kNoBuildOption,
                {"provenance", "", "print the library's commit, URL and hashes as JSON, and exit"}},
    .run = bundle_command,
});

}  // namespace
}  // namespace ahc::cli
