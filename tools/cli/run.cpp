#include <iostream>

#include "batch/single_case.hpp"
#include "batch/verdict.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "support/desktop.hpp"

namespace ahc::cli {
namespace {

// The seed may stand alone, as the last operand.
std::optional<Seed> take_seed(Arguments& arguments) {
  arguments.expect_at_most_one_of({"seed", "input"});
  if (arguments.has("seed") || arguments.has("input")) return arguments.integer<Seed>("seed");
  const std::string word = arguments.take_operand("a seed or --input FILE");
  if (const auto seed = parse_integer<Seed>(word)) return seed;
  throw UsageError("expected a seed or --input FILE, but found " + quote(word));
}

int run_command(Arguments& arguments) {
  const bool seed_is_operand = !arguments.has("seed") && !arguments.has("input");
  const SingleCaseRequest request{.solving = take_one_solving(arguments, seed_is_operand ? 1 : 0),
                                  .seed = take_seed(arguments),
                                  .input = arguments.text("input").value_or(""),
                                  .is_debugging = arguments.has(kDebugOption.name),
                                  .is_quiet = arguments.has("quiet"),
                                  .trace = arguments.text("trace"),
                                  .recording = arguments.text("record")};
  arguments.expect_no_more_operands();
  const Workspace workspace = open_workspace(arguments);
  SingleCase done = run_single_case(workspace, request);

  if (!request.is_quiet) {
    print_answer(done.attempt.answer);
    if (!done.attempt.errors.empty() && !done.attempt.errors.ends_with('\n')) std::cerr << '\n';
    std::cerr << messages_beyond(done.result.message, done.attempt.messages);
  }
  warn_of_unread_data(done.attempt);
  try {
    CaseOnShow shown{std::move(done.problem), done.input, {{{"the answer", done.attempt.answer}, done.result}}};
    if (arguments.has("show")) show_picture(workspace, draw_case(workspace, std::move(shown)), false);
  } catch (const InputError& no_picture) {
    warn(no_picture.what());  // the verdict is still to come, and matters more
  }
  for (const std::string& caution : done.cautions) warn(caution);
  std::cerr << verdict_lines(done.result, Stream::kErrors);
  if (arguments.has("copy")) copy_to_clipboard(done.attempt.answer);
  print_json({{"seed", or_null(request.seed)},
              {"answer", request.is_quiet ? nlohmann::json() : nlohmann::json(done.attempt.answer)}},
             json_line(result_as_json(done.result)));
  return done.result.verdict == Verdict::kAccepted ? kExitDone : kExitFailed;
}

const Registration kRun({
    .name = "run",
    .topic = Topic::kDaily,
    .summary = "run a solver on one case, and print its answer, verdict, score and time",
    .usage = "[PROBLEM] (N | --seed N | --input FILE) [SOLVER] [--quiet] [--show] [--debug] [--copy]",
    .example = "run tiles 0 --strategy beam",
    .options = join({{{"seed", "N", "run the input of this seed"},
                      {"input", "FILE", "run this input file"},
                      {"quiet", "", "print only the verdict, without the answer and the messages", false, 'q'},
                      {"show", "", "draw the answer"},
                      kDebugOption,
                      {"copy", "", "copy the answer to the clipboard"},
                      {"record", "DIR", "save the replies of an interactive tester in this folder, for ahc replay"},
                      {"trace", "FILE", "record each improved answer of the solver in this file, for ahc vis --trace"}},
                     kSolverOptions,
                     kLimitOptions}),
    .run = run_command,
});

}  // namespace
}  // namespace ahc::cli
