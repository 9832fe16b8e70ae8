#include "debug/replay.hpp"

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/score_table.hpp"

namespace ahc::cli {
namespace {

int replay_command(Arguments& arguments) {
  const ReplayRequest request{take_one_solving(arguments, 1), arguments.take_operand("DIR"),
                              arguments.has(kDebugOption.name), arguments.has("gdb")};
  arguments.expect_no_more_operands();
  const auto [output, failure, divergence] = replay_recording(open_workspace(arguments), request);
  print_answer(output);
  if (failure) say(kVerdictNames[failure->verdict] + ": " + failure->message);
  say(divergence ? "The replay diverged: " + *divergence +
                       ". After that line, the recorded replies do not match the solver's output. If the search "
                       "depends on time, use --work N for both the recording and the replay"
                 : "The solver's output is the same as in the recording");
  print_json({{"output", output},
              {"failure", failure ? result_as_json(*failure) : nlohmann::json()},
              {"divergence", or_null(divergence)}});
  return failure || divergence ? kExitFailed : kExitDone;
}

const Registration kReplay({
    .name = "replay",
    .topic = Topic::kCases,
    .summary = "run a solver on the tester's replies that ahc run --record saved",
    .usage = "[PROBLEM] DIR [SOLVER] [--debug | --gdb]",
    .example = "replay recording --gdb",
    .options = join(
        {{kDebugOption, {"gdb", "", "the same as --debug, but run the solver in gdb"}}, kSolverOptions, kLimitOptions}),
    .run = replay_command,
});

}  // namespace
}  // namespace ahc::cli
