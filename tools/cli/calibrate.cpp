#include <iostream>

#include "bundle/calibration.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

bundle::Calibration parse_calibration(const Arguments& arguments) {
  arguments.expect_at_most_one_of({"seed", "input"});
  bundle::Calibration request{.input = arguments.text("input"), .seed = arguments.integer<Seed>("seed").value_or(0)};
  if (arguments.has("own")) request.own_solver = {.problem = {arguments.text("own")}};
  for (const char* option : {"work", "seed", "input"}) {
    if (arguments.has(option) && !request.own_solver) throw UsageError(fmt::format("--{} needs --own", option));
  }
  if (const auto work = arguments.text("work")) request.own_solver->work = parse_work(*work);
  return request;
}

void write_program(const Workspace& workspace, const bundle::TimedProgram& program) {
  const bundle::Sources& sources = program.submission.sources;
  const fs::path stem = fs::proximate(workspace.work_folder() / "calibrate");
  const std::string file =
      stem.native() + (sources.language() == Language::kCpp ? ".cpp" : sources.file.extension().native());
  const std::string input = program.input.empty() ? "" : stem.native() + ".txt";
  if (!input.empty()) say(fmt::format("It takes {:.0f} ms here.", time_here(workspace, program)));
  write_file(file, program.submission.bundle.code);
  if (!input.empty()) write_file(input, program.input);
  std::cout << printable(fmt::format("Run {} in AtCoder's custom test{}.\nIt prints a line that starts with "
                                     "ahc-calibration. Add that line to this "
                                     "command, and run it again.\n",
                                     file, input.empty() ? "" : ", with the input " + input),
                         "\n");
  print_json({{"file", file}, {"input", input.empty() ? nullptr : nlohmann::json(input)}});
}

int calibrate_command(Arguments& arguments) {
  const std::string line = fmt::format("{}", fmt::join(arguments.take_all_operands(), " "));
  if (arguments.has("forget")) {
    fs::remove(judges_speed_file());
  } else {
    const Workspace workspace = open_workspace(arguments);
    const bundle::TimedProgram program = make_timed_program(workspace, parse_calibration(arguments));
    if (line.empty()) {
      write_program(workspace, program);
      return kExitDone;
    }
    const std::optional<double> there = bundle::milliseconds_in(line, program.id);
    if (!there)
      throw UsageError(fmt::format(
          "expected `ahc-calibration {} MILLISECONDS`. Give the same options as before, and do not change the solver",
          program.id));
    const double speed = time_here(workspace, program) / *there;
    if (speed < 0.05 || speed > 20)
      throw UsageError(fmt::format("the judge cannot be {:.3g} times as fast as this machine. Check the line", speed));
    write_file(judges_speed_file(), fmt::format("{:.3g}\n", speed));
  }
  std::cout << (arguments.has("forget")
                    ? "Solvers now run unscaled.\n"
                    : fmt::format("The judge is {} times as fast as this machine. Solvers now run at that speed.\n",
                                  judges_speed()));
  print_json({{"judges_speed", judges_speed()}});
  return kExitDone;
}

const Registration kCalibrate({
    .name = "calibrate",
    .topic = Topic::kSetUp,
    .summary = "measure the judge's speed, and run solvers at that speed from then on",
    .usage = "[--own PROBLEM [--work N] [--seed N | --input FILE]] [LINE] | --forget",
    .example = "calibrate",
    .options = {{"own", "PROBLEM", "time this problem's solver instead of a mix of typical work"},
                {"work", "N", "with --own: the solver's amount of work"},
                {"seed", "N", "with --own: the input's seed (default: 0)"},
                {"input", "FILE", "with --own: the input, or the recorded replies of a tester"},
                {"forget", "", "delete the stored speed"}},
    .run = calibrate_command,
});

}  // namespace
}  // namespace ahc::cli
