// ahc-worker FOLDER: makes a scratch folder in FOLDER, and prints its name. Then it reads a job a line on standard
// input, and writes an outcome a line. See worker/job.hpp.
// Closing its input ends it at once, solver and all, and removes the scratch folder.
#include <sys/wait.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "core/settings.hpp"
#include "core/timer.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "worker/job_json.hpp"
#include "worker/process_family.hpp"
#include "worker/stand_in.hpp"
#include "worker/wakeups.hpp"

namespace ahc {
namespace {

constexpr double kMemorySampleSeconds = 0.02;
constexpr double kTesterSeconds = 30;       // to start the solver, and to end after it
constexpr double kSettlingSeconds = 0.3;    // to reject what a solver wrote before it crashed
constexpr double kLastWordsSeconds = 1;     // to end after a solver that has failed anyway
constexpr double kFloodCheckSeconds = 0.1;  // a tester holds a line that never ends in its memory
constexpr std::int64_t kLargestTesterKib = std::int64_t{2} << 20;

Outcome ended_as(Ending ending, Outcome outcome) {
  outcome.ending = ending;
  outcome.code = 0;
  return outcome;
}

// LD_PRELOAD cannot have a space in a path, so the library is named by our descriptor of it.
Command with_scaled_clock(const Job& job) {
  Command solver = job.solver;
  if (job.limits.speed == 1 && !job.watches_parameters) return solver;
  KeyValues& variables = solver.environment;
  variables[setting::kSpeed] = real_to_string(job.limits.speed);
#ifdef __linux__
  static const Descriptor kLibrary = Descriptor::open(sibling_program(kClockLibrary), O_RDONLY);
  const auto add_to_list = [&](const char* name, const std::string& item) {
    variables.try_emplace(name, std::getenv(name) != nullptr ? std::getenv(name) : "")
        .first->second.insert(0, item + ":");
  };
  add_to_list("LD_PRELOAD", "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(kLibrary.number()));
  add_to_list("ASAN_OPTIONS", "verify_asan_link_order=0");
  variables["AHC_CLOCK_START"] = std::to_string(std::chrono::steady_clock::now().time_since_epoch().count());
#endif
  return solver;
}

// A solver from its launch to its outcome: its clock, its memory and its standard error.
class SolverWatch {
 public:
  SolverWatch(const Job& job, ProcessFamily& family, int input, int output)
      : limits_(job.limits), family_(family), errors_(job.errors_file, job.echo_errors) {
    family_.start(with_scaled_clock(job), job.limits, {input, output, errors_.childs_end()});
    errors_.close_childs_end();
  }

  // It has ended, or broken a limit.
  bool is_over() { return family_.leader_has_ended() || is_past_grace() || is_over_memory(); }

  // What to sleep on, and for how long, between calls of tend().
  const OutputPipe& errors() const { return errors_; }
  double seconds_to_next_sample() const { return limits_.pause > 0 ? 0 : next_sample_ - elapsed_seconds(); }

  void tend() {
    errors_.drain();
    if (limits_.pause > 0) pause_briefly();
    if (elapsed_seconds() < next_sample_) return;
    family_.sample_memory();
    if (limits_.pause > 0) clock_library_votes_ += family_.has_clock_library() ? 1 : -1;
    next_sample_ = elapsed_seconds() + kMemorySampleSeconds;
  }

  // Kills what is left of it.
  Outcome finish() {
    const double wall_ms = solvers_seconds() * 1e3;
    const int status = family_.kill_solver();
    errors_.drain();
    Outcome outcome = outcome_of(status, {wall_ms, family_.cpu_ms() / limits_.speed, family_.peak_kib()});
    outcome.data = errors_.finish();
    outcome.errors_bytes = errors_.bytes_seen();
    outcome.has_clock_library = clock_library_votes_ > 0;
    return outcome;
  }

 private:
  // It then runs for less than a turn of an interactive solver, which may have a time budget of its own.
  void pause_briefly() {
    family_.send_to_all(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::duration<double>(limits_.pause * (elapsed_seconds() - resumed_)));
    resumed_ = elapsed_seconds();  // before the signal, since the solver may take our core at once
    family_.send_to_all(SIGCONT);
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }

  double solvers_seconds() const { return (elapsed_seconds() - began_) / limits_.speed; }

  bool is_past_grace() const {
    return limits_.seconds > 0 && solvers_seconds() > limits_.seconds * kTimeGrace + limits_.allowance;
  }

  bool is_over_memory() const { return limits_.memory_mib > 0 && family_.peak_kib() > limits_.memory_mib * 1024; }

  // A broken limit comes before a crash, which may only be how the solver was stopped.
  Outcome outcome_of(int status, const Usage& usage) const {
    if (is_over_memory()) return {Ending::kMemoryLimit, 0, usage};
    if (limits_.seconds > 0 && usage.exceeds(limits_.seconds + limits_.allowance))
      return {Ending::kTimeLimit, 0, usage};
    if (WIFSIGNALED(status)) return {Ending::kSignalled, WTERMSIG(status), usage};
    return {Ending::kExited, WEXITSTATUS(status), usage};
  }

  Limits limits_;
  ProcessFamily& family_;
  ErrorsPipe errors_;
  double began_ = elapsed_seconds();
  double resumed_ = began_;
  int clock_library_votes_ = 0;  // one sample can catch a process in the middle of an exec
  double next_sample_ = began_ + kMemorySampleSeconds;
};

// One case of an interactive problem: a tester and a solver, both children of the worker.
//
// When both fail, the question is who failed first, and their exits race. So after a solver's crash its pipes are held
// open for a moment. A tester that ends even so had rejected the solver already; one that waits was still listening.
class Session {
 public:
  Session(const Job& job, StandInListener& listener, Wakeups& wakeups)
      : job_(job), wakeups_(wakeups), listener_(listener) {}

  Outcome run() {
    listener_.prepare(job_.recording_folder);
    start_tester();
    StandIn stand_in = await_stand_in();
    Outcome outcome = watch_solver(stand_in);
    part_from_tester(std::move(stand_in), outcome);
    drain_tester();
    tester_log_.finish();
    return answer_.overflowed() ? ended_as(Ending::kOutputLimit, outcome) : outcome;
  }

 private:
  void start_tester() {
    Command tester{job_.tester, listener_.folder()};
    const KeyValues values{{kSolverWord, listener_.program()}, {kInputWord, fs::absolute(job_.input_file)}};
    for (std::string& word : tester.words) word = fill_placeholders(word, values);
    const Descriptor input = Descriptor::open(job_.input_file, O_RDONLY);
    family_.start_tester(tester, {input.number(), answer_.childs_end(), tester_log_.childs_end()});
    answer_.close_childs_end();
    tester_log_.close_childs_end();
  }

  StandIn await_stand_in() {
    for (const double deadline = elapsed_seconds() + kTesterSeconds; elapsed_seconds() < deadline;) {
      if (auto stand_in = listener_.accept()) return *std::move(stand_in);
      if (family_.tester_status()) break;
      wakeups_.sleep({listener_.descriptor()}, {&answer_, &tester_log_}, deadline - elapsed_seconds());
      drain_tester();
    }
    drain_tester();
    tester_log_.finish();
    throw std::runtime_error("the tester did not start the solver: " +
                             read_file(job_.tester_log_file).content.substr(0, kErrorsEndKept));
  }

  Outcome watch_solver(const StandIn& stand_in) {
    family_.add_guest_group(stand_in.group);
    SolverWatch solver(job_, family_, stand_in.input.number(), stand_in.output.number());
    bool is_dismissed = false;
    for (double next_flood_check = 0; !solver.is_over() && !is_dismissed;) {
      wakeups_.sleep({stand_in.connection.number(), listener_.descriptor()}, {&solver.errors(), &answer_, &tester_log_},
                     solver.seconds_to_next_sample());
      solver.tend();
      refuse_second_start();
      drain_tester();
      is_dismissed = is_readable(stand_in.connection);
      if (elapsed_seconds() < next_flood_check) continue;
      if (answer_.overflowed() || family_.tester_resident_kib() > kLargestTesterKib)
        return ended_as(Ending::kOutputLimit, solver.finish());
      next_flood_check = elapsed_seconds() + kFloodCheckSeconds;
    }
    const bool is_waiting = family_.is_waiting_to_read(stand_in.input.number());
    Outcome outcome = solver.finish();
    outcome.was_waiting_for_input = is_waiting;
    // The tester killed what it took for the solver, and we passed that on.
    if (is_dismissed && outcome.ending == Ending::kSignalled && outcome.code == SIGKILL)
      outcome = ended_as(Ending::kExited, outcome);
    outcome.tester.ended_first = is_dismissed || family_.tester_status();
    return outcome;
  }

  void part_from_tester(StandIn stand_in, Outcome& outcome) {
    if (outcome.is_crash()) await_tester(kSettlingSeconds);  // Java closes the pipes itself when the stand-in exits
    stand_in.connection.close();
    if (outcome.is_crash() && await_tester(kSettlingSeconds)) outcome.tester.ended_first = true;
    stand_in.output.close();
    // Whether a reply to the solver's last line meets a broken pipe must not be a race either.
    await_tester(kSettlingSeconds);
    stand_in.input.close();
    if (!await_tester(outcome.is_clean_exit() ? kTesterSeconds : kLastWordsSeconds) && outcome.is_clean_exit())
      throw std::runtime_error("the tester did not exit after the solver exited");
    outcome.tester.status = exit_status_from(family_.tester_status().value_or(SIGKILL));
  }

  // False if it is still running after that long.
  bool await_tester(double seconds) {
    for (const double deadline = elapsed_seconds() + seconds; !family_.tester_status();) {
      if (elapsed_seconds() >= deadline) return false;
      wakeups_.sleep({listener_.descriptor()}, {&answer_, &tester_log_}, deadline - elapsed_seconds());
      refuse_second_start();
      drain_tester();
    }
    return true;
  }

  void refuse_second_start() {
    if (!listener_.accept()) return;
    throw std::runtime_error(
        "the tester started the solver a second time, but a solver runs only once for each case. If this tester was "
        "edited, use the official one");
  }

  void drain_tester() {
    answer_.drain();
    tester_log_.drain();
  }

  const Job& job_;
  Wakeups& wakeups_;
  StandInListener& listener_;
  OutputPipe answer_{job_.answer_file, kLargestAnswer};
  ErrorsPipe tester_log_{job_.tester_log_file, /*echo=*/false};
  ProcessFamily family_;
};

Outcome run_alone(const Job& job, Wakeups& wakeups) {
  const Descriptor input = Descriptor::open(job.input_file, O_RDONLY);
  OutputPipe answer(job.answer_file, kLargestAnswer);
  ProcessFamily family;
  SolverWatch solver(job, family, input.number(), answer.childs_end());
  answer.close_childs_end();

  while (!solver.is_over() && !answer.overflowed()) {
    wakeups.sleep({}, {&answer, &solver.errors()}, solver.seconds_to_next_sample());
    answer.drain();
    solver.tend();
  }
  const Outcome outcome = solver.finish();
  answer.drain();
  return answer.overflowed() ? ended_as(Ending::kOutputLimit, outcome) : outcome;
}

// `program` is the worker's own file, which a tester starts in place of the solver.
void serve_jobs(const std::string& program, const fs::path& scratch_parent) {
  adopt_orphans();
  Wakeups wakeups;  // first, so that no signal ends the process once the folder exists
  std::optional<StandInListener> listener;
  // When a job ends, nothing that the solver started is left. An exception is trouble that says nothing of the
  // solver, such as a tester that misbehaves.
  const auto run = [&](const Job& job) -> Outcome {
    try {
      if (job.tester.empty()) return run_alone(job, wakeups);
      return Session(job, listener ? *listener : listener.emplace(program), wakeups).run();
    } catch (const std::exception& error) {
      listener.reset();  // its folder may be what is broken
      return {.ending = Ending::kFault, .fault = error.what()};
    }
  };
  const ScratchFolder scratch(scratch_parent);
  std::cout << scratch.path().filename().native() << std::endl;
  for (std::string line; !wakeups.must_stop() && std::getline(std::cin, line);) {
    std::cout << json_line(run(nlohmann::json::parse(line).get<Job>())) << std::endl;
  }
}

}  // namespace
}  // namespace ahc

int main(int argc, char** argv) {
  try {
    if (ahc::is_stand_in(argv[0])) return ahc::run_stand_in(argv[0]);
    std::ios::sync_with_stdio(false);
    if (argc != 2) throw std::runtime_error("only `ahc` starts this program");
    ahc::serve_jobs(argv[0], argv[1]);
    return ahc::kExitDone;
  } catch (const std::exception& error) {
    std::cerr << "ahc-worker: " << error.what() << '\n';
    return ahc::kExitBadInput;
  }
}
