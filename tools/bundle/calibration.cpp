#include "bundle/calibration.hpp"

#include <re2/re2.h>

#include <atomic>

#include "batch/clock_probe.hpp"
#include "batch/request.hpp"
#include "batch/verdict.hpp"
#include "bundle/judge_build.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/terminal.hpp"

namespace ahc::bundle {
namespace {

// These go before the program, so that its macros and names cannot change them. Rust's goes after its attributes.
constexpr const char* kCppStopwatch = R"(#include <chrono>
#include <cstdio>
static struct AhcStopwatch {
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  ~AhcStopwatch() {
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::fprintf({stream}, "\nahc-calibration {id} %.0f\n", time.count());
  }
} ahc_stopwatch;
{code})";
constexpr const char* kRustStopwatch = R"({code}
static AHC_BEGAN: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
extern "C" fn ahc_start() { AHC_BEGAN.get_or_init(std::time::Instant::now); }
extern "C" fn ahc_stop() { eprintln!("\nahc-calibration {id} {}", AHC_BEGAN.get().unwrap().elapsed().as_millis()) }
#[used] #[unsafe(link_section = ".init_array")] static AHC_START: extern "C" fn() = ahc_start;
#[used] #[unsafe(link_section = ".fini_array")] static AHC_STOP: extern "C" fn() = ahc_stop;
)";
constexpr const char* kPythonStopwatch = R"(import atexit, sys, time
atexit.register(lambda start=time.time(), now=time.time, out=sys.stderr:
                print(f"\nahc-calibration {id} {(now() - start) * 1e3:.0f}", file=out))
del atexit, sys, time
exec(compile({text}, __file__, "exec"))
)";

}  // namespace

TimedProgram make_timed_program(const Workspace& workspace, const Calibration& request) {
  TimedProgram program{request.own_solver ? make_submission(workspace, *request.own_solver) : Submission{}};
  Submission& made = program.submission;
  if (!request.own_solver) {
    made.judge = std::make_unique<const Judge>(read_judge(workspace.config(), workspace.root()));
    made.bundle.code =
#include "bundle/typical_work.hpp.inc"
        "\nint main() { return do_typical_work(1000) == 0; }\n";
  } else if (!request.input && !made.problem.rules->tester().empty()) {
    throw UsageError(
        "the custom test has no tester. Save its replies with ahc run --record DIR, and give --input DIR/replies.txt");
  } else {
    program.input = (request.input ? read_file(*request.input) : made.problem.rules->input_of(request.seed)).content;
  }
  const char* stopwatch = made.sources.language() == Language::kRust ? kRustStopwatch : kCppStopwatch;
  if (made.sources.language() == Language::kOther) stopwatch = kPythonStopwatch;
  if (stopwatch == kPythonStopwatch && made.sources.file.extension() != ".py")
    throw InputError({made.sources.main.name}, "ahc calibrate --own takes C++, Rust or Python");
  std::string& code = made.bundle.code;
  program.id = content_hash(code + program.input).substr(0, 6);
  code = fill_placeholders(stopwatch, {{"{code}", code},
                                       {"{text}", escaped(code, "'''")},
                                       {"{id}", program.id},
                                       {"{stream}", request.own_solver ? "stderr" : "stdout"}});
  return program;
}

double time_here(const Workspace& workspace, const TimedProgram& program) {
  constexpr double kShortestMs = 100;
  constexpr std::size_t kRounds = 5;
  say("Timing the program on this machine.");
  const JudgeBuild build(workspace, program.submission);
  const Job job{build.command(program.submission.judge->variables), {.seconds = 10}};  // as in the custom test
  const std::size_t jobs = choose_jobs(workspace, {});
  std::vector<double> times(kRounds * jobs);
  std::atomic<std::size_t> waits = 0;
  in_parallel(times.size(), jobs, [&](std::size_t index, std::size_t /*thread*/) {
    const Attempt done = Worker().attempt(job, program.input);
    if (const auto failure = solver_failure(done, job.limits))
      throw InputError("the program failed here: " + failure->message);
    const std::optional<double> printed = milliseconds_in(done.errors + done.answer, program.id);
    if (!printed) throw InputError("the program printed no line. It must return from main, or call exit");
    times[index] = std::min(*printed, done.outcome.usage.cpu_ms);  // a wait for a core is not this machine's speed
    waits += *printed > 1.1 * times[index];
    if (times[index] < kShortestMs)
      throw InputError("the program takes under 0.1 s. Give it more work, as with --work");
    return true;
  });
  if (2 * waits > times.size()) warn("this machine is busy, so the time is less exact. Run this again when it is idle");
  const double median = median_of(times);
  if (program.submission.solver && follows_a_clock(job, {"the input", program.input}, median))
    throw InputError(
        "the solver stops by the clock, so its time says nothing of the speed. Give it fixed work, as with --work, "
        "and no deadline");
  return median;
}

std::optional<double> milliseconds_in(const std::string& text, const std::string& id) {
  double milliseconds = 0;
  const bool is_there =
      RE2::PartialMatch(text, RE2("ahc-calibration\\D*?" + id + R"(\D+(\d+))", RE2::Latin1), &milliseconds);
  return is_there && milliseconds > 0 ? std::optional(milliseconds) : std::nullopt;
}

}  // namespace ahc::bundle
