#include <iostream>

#include "bundle/submission.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/run_text.hpp"
#include "support/clipboard.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/parameter_key.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

constexpr const char* kDefaultBundleFile = "submission.cpp";

bundle::SubmissionRequest take_submission(Arguments& arguments) {
  bundle::SubmissionRequest request{.problem = take_problem(arguments),
                                    .file = arguments.text("main"),
                                    .solver = {.strategy = arguments.text("strategy"),
                                               .run = arguments.text("run"),
                                               .parameters = arguments.assignments("param")},
                                    .time_limit = arguments.positive_real("time-limit")};
  std::optional<std::string>& operand = request.problem.name;
  if (request.solver.run && operand) throw UsageError("give a problem, a file or --run, but only one of them");
  if (!request.solver.run && request.file) throw UsageError("--main goes with --run; otherwise just name the file");
  if (operand && !is_problem_name(*operand)) request.file = std::exchange(operand, std::nullopt);
  for (const auto& [key, value] : request.solver.parameters) check_parameter_key(key);
  return request;
}

// So that nobody submits another solver than they meant, as `best` might be.
std::string what_is_bundled(const bundle::Submission& submission) {
  std::string text = submission.run ? " --run " + shell_quote(*submission.run) : "";
  if (submission.solver.strategy) text += " --strategy " + shell_quote(*submission.solver.strategy);
  text += assignments_text("param", submission.solver.parameters);
  return text.empty() ? "" : " with" + text;
}

int bundle_command(Arguments& arguments) {
  if (arguments.has("provenance")) {
    std::cout << to_record(bundle::provenance_of(shared_folder() / "solver"));
    return kExitDone;
  }
  const Workspace workspace = open_workspace(arguments);
  const bundle::Submission submission = make_submission(workspace, take_submission(arguments));
  const bundle::Bundle& bundle = submission.bundle;
  for (const std::string& warning : bundle.warnings) warn(warning);

  const std::optional<std::string> out = arguments.text("out");
  if (out == "-") {
    print_verbatim(bundle.code);
  } else {
    const fs::path file = out ? fs::path(*out) : fs::proximate(workspace.root() / kDefaultBundleFile);
    save_submission(workspace, bundle, file);
    say(fmt::format("Wrote {} ({} KiB){}", file.native(), (bundle.code.size() + 1023) / 1024,
                    what_is_bundled(submission)));
  }
  if (arguments.has("copy")) {
    copy_to_clipboard(bundle.code);
    say("Copied the bundle to the clipboard");
  }
  return kExitDone;
}

const Registration kBundle({
    .name = "bundle",
    .topic = Topic::kDaily,
    .summary = "write a solver as one source file to submit",
    .usage = "[PROBLEM | MAIN.cpp | --run RUN] [--strategy NAME] [--param KEY=VALUE]... [--out FILE.cpp] [--copy]",
    .example = "bundle tiles --strategy anneal --out submission.cpp",
    .options = {{"run", "RUN", "the sources, strategy and parameters that this run had"},
                {"main", "FILE", "with --run: its main file, if ahc.toml does not say"},
                {"strategy", "NAME", "the strategy to fix"},
                {"param", "KEY=VALUE", "a parameter to fix", true},
                {"time-limit", "SEC", "the judge's limit, if the solver's own default is not it"},
                kSetOption,
                {"out", "FILE.cpp", "by default submission.cpp in the workspace; - is standard output"},
                {"copy", "", "also put it on the clipboard"},
                {"provenance", "", "print the library's commit, address and hashes as JSON, and stop"}},
    .run = bundle_command,
});

}  // namespace
}  // namespace ahc::cli
