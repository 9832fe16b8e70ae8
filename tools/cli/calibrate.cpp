#include <iostream>

#include "bundle/calibration.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "remote/pace.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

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

void write_program(const Workspace& workspace, const bundle::TimedProgram& program, const Arguments& arguments) {
  const bundle::Sources& sources = program.submission.sources;
  const fs::path stem = fs::proximate(workspace.work_folder() / "calibrate");
  const std::string file =
      stem.native() + (sources.language() == Language::kCpp ? ".cpp" : sources.file.extension().native());
  const std::string input = program.input.empty() ? "" : stem.native() + ".txt";
  if (!input.empty()) say(fmt::format("It takes {:.0f} ms here.", time_here(workspace, program)));
  write_file(file, program.submission.bundle.code);
  if (!input.empty()) write_file(input, program.input);
  std::vector<std::string> next{"ahc", "calibrate"};
  for (const std::string option : {"own", "work", "seed", "input"}) {
    if (const auto value = arguments.text(option)) next.insert(next.end(), {"--" + option, *value});
  }
  if (judges_speed() != 1)
    say(fmt::format("The stored speed of the judge is {} times this machine's.", judges_speed()));
  std::cout << printable(
      fmt::format("Run {} in AtCoder's custom test{}.\n"
                  "Copy the line that starts with ahc-calibration from its standard {}. Then run: {} LINE\n",
                  file, input.empty() ? "" : ", with the input " + input, arguments.has("own") ? "error" : "output",
                  shell_join(next)),
      "\n");
  print_json({{"file", file}, {"input", input.empty() ? nlohmann::json() : nlohmann::json(input)}});
}

void store_speed(const Workspace& workspace, const bundle::TimedProgram& program, const std::string& line) {
  const std::optional<double> there = bundle::milliseconds_in(line, program.id);
  if (!there)
    throw UsageError(
        "this is not a line that the program printed. Copy the whole line, give the same options as before, and do "
        "not change the solver in between");
  const double speed = time_here(workspace, program) / *there;
  if (speed < 0.05 || speed > 20)
    throw UsageError(fmt::format("the judge cannot be {:.3g} times as fast as this machine. Check the line", speed));
  fs::remove(pace_file());
  own_pace(choose_jobs(workspace, {}));  // now, while the machine is as it was for the speed
  const std::string written = fmt::format("{:.3g}\n", speed);
  write_file(judges_speed_file(), written == "1\n" ? "1.001\n" : written);  // 1 would mean that it is not known
  std::cout << fmt::format("The judge is {} times as fast as this machine. Solvers now run at that speed.\n",
                           judges_speed());
}

int calibrate_command(Arguments& arguments) {
  const std::string line = fmt::format("{}", fmt::join(arguments.take_all_operands(), " "));
  if (arguments.has("forget")) {
    fs::remove(judges_speed_file());
    std::cout << "Solvers now run unscaled.\n";
  } else {
    const Workspace workspace = open_workspace(arguments);
    const bundle::TimedProgram program = make_timed_program(workspace, parse_calibration(arguments));
    if (line.empty()) {
      write_program(workspace, program, arguments);
      return kExitDone;
    }
    store_speed(workspace, program, line);
  }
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
