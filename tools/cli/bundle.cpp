#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/bundle_check.hpp"
#include "report/run_text.hpp"
#include "support/desktop.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

bundle::SubmissionRequest take_submission(Arguments& arguments) {
  bundle::SubmissionRequest request{.problem = take_problem(arguments),
                                    .file = arguments.text("main"),
                                    .solver = {.strategy = arguments.text("strategy"),
                                               .command = arguments.text("cmd"),
                                               .run = arguments.text("run"),
                                               .parameters = arguments.assignments("param")}};
  if (const auto seconds = arguments.text("time-limit")) request.time_limit = parse_time_limit(*seconds);
  std::optional<std::string>& operand = request.problem.name;
  arguments.expect_at_most_one_of({"run", "cmd"});
  if (request.solver.is_for_own_solver()) request.solver.main = std::exchange(request.file, std::nullopt);
  if (operand && !is_problem_name(*operand)) {
    if (!request.solver.is_for_own_solver())
      throw UsageError("with --run, --cmd or --main, name the file only with --main");
    request.file = std::exchange(operand, std::nullopt);
  }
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

fs::path usual_file(const Workspace& workspace, const bundle::Sources& sources) {
  const fs::path ending = sources.language() == Language::kCpp ? ".cpp" : sources.file.extension();
  return fs::proximate(workspace.root() / ("submission" + ending.native()));
}

int bundle_command(Arguments& arguments) {
  if (arguments.has("provenance")) {
    const std::string record = to_record(bundle::library_provenance());
    std::cout << record;
    print_json({}, record);
    return kExitDone;
  }
  arguments.expect_at_most_one_of({"seeds", "no-check"});
  const Workspace workspace = open_workspace(arguments);
  const bundle::Submission submission = make_submission(workspace, take_submission(arguments));
  const bundle::Bundle& bundle = submission.bundle;
  for (const std::string& warning : bundle.warnings) warn(warning);
  std::string defines;
  for (const auto& [name, value] : bundle.defines) defines += fmt::format(" -D{}={}", name, value);
  if (!defines.empty()) say("Added these macros from the build:" + defines);

  const fs::path usual = usual_file(workspace, submission.sources);
  const fs::path file = arguments.text("out").value_or(usual);
  const fs::path failed = failed_bundle_beside(file == "-" || is_inside(file, "/dev") ? usual : file);
  refuse_source_as_target(workspace, submission, file);
  OwnFiles own = workspace.own_files();
  nlohmann::json fields{{"file", file},
                        {"bytes", bundle.code.size()},
                        {"run", submission.run ? nlohmann::json(submission.run->name) : nlohmann::json()},
                        {"check", nullptr}};
  if (!arguments.has("no-check")) {
    const bundle::Check check = check_submission(workspace, submission, arguments.text("seeds"));
    print_check(check, submission);
    fields["check"] = check_as_json(check);
    if (check.has_failed()) {
      own.write(failed, bundle.code);
      say(fmt::format("No submission was written. To read the bundle that failed, open {}", failed.native()));
      fields["file"] = failed;
      print_json(fields);
      return kExitFailed;
    }
    if (!submission.problem.rules && file != "-") say("The bundle was only compiled, since it is no problem's solver.");
    if (fs::exists(failed) && own.is_ours(failed)) fs::remove(failed);
  }
  if (file == "-") {
    print_verbatim(bundle.code);
    fields["code"] = bundle.code;
  } else {
    own.write(file, bundle.code);
    say(fmt::format("Wrote {} ({} KiB){}", file.native(), (bundle.code.size() + 1023) / 1024,
                    what_is_bundled(submission)));
  }
  if (arguments.has("copy")) {
    copy_to_clipboard(bundle.code);
    say("Copied the bundle to the clipboard");
  }
  try {
    mark_bundled_run(workspace, submission);
  } catch (const std::exception& error) {
    warn(fmt::format("the run was not marked as bundled: {}", error.what()));  // the bundle is what matters
  }
  print_json(fields);
  return kExitDone;
}

const Registration kBundle({
    .name = "bundle",
    .topic = Topic::kDaily,
    .summary = "make one source file to submit, and check it",
    .usage = "[PROBLEM | FILE | --run RUN] [--strategy NAME] [--param KEY=VALUE]... [--out FILE] [--copy]",
    .example = "bundle tiles --strategy anneal --out submission.cpp",
    .options = {{"run", "RUN", "use the sources, strategy and parameters of this run"},
                {"cmd", "COMMAND", "bundle the solver that this command runs"},
                {"main", "FILE",
                 "bundle this file, built as ahc batch builds it; with --run or --cmd, the main source file"},
                {"strategy", "NAME", "the strategy that the submission uses"},
                {"param", "KEY=VALUE", "a parameter value that the submission uses", true},
                {"time-limit", "SEC", "the judge's time limit, if it differs from time_limit in ahc.toml"},
                kSetOption,
                {"out", "FILE",
                 "the file to write, or - for standard output (default: submission.cpp, .rs or .py in the workspace)"},
                {"copy", "", "also copy the file to the clipboard"},
                {"seeds", "SET", "check on these seeds (default: a few that cover the range of the features)"},
                {"no-check", "", "skip the check, which compiles and runs the file"},
                kNoBuildOption,
                {"provenance", "", "print the library's commit, URL and hashes as JSON, and exit"}},
    .run = bundle_command,
});

}  // namespace
}  // namespace ahc::cli
