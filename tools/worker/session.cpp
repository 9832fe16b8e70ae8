#include "worker/session.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <stdexcept>

#include "core/timer.hpp"
#include "support/placeholders.hpp"
#include "worker/solver_watch.hpp"

namespace ahc {
namespace {

constexpr double kTesterSeconds = 30;       // to start the solver, and to end after it
constexpr double kSettlingSeconds = 0.3;    // to reject what a solver wrote before it crashed
constexpr double kLastWordsSeconds = 1;     // to end after a solver that has failed anyway
constexpr double kFloodCheckSeconds = 0.1;  // a tester holds a line that never ends in its memory
constexpr std::int64_t kLargestTesterKib = std::int64_t{2} << 20;

bool is_clean_exit(const Outcome& outcome) { return outcome.ending == Ending::kExited && outcome.code == 0; }

bool is_crash(const Outcome& outcome) {
  return outcome.ending == Ending::kSignalled || (outcome.ending == Ending::kExited && outcome.code != 0);
}

}  // namespace

Session::Session(const Job& job, StandInListener& listener, const Descendants& descendants, Wakeups& wakeups)
    : job_(job),
      wakeups_(wakeups),
      listener_(listener),
      answer_(job.answer_file),
      tester_log_(job.tester_log_file, /*echo=*/false),
      family_(descendants) {}

Outcome Session::run() {
  listener_.prepare(job_.recording_folder);
  start_tester();
  std::optional<StandIn> stand_in = await_stand_in();
  if (!stand_in) {
    drain_tester();
    tester_log_.finish();
    throw std::runtime_error("the tester did not start the solver: " +
                             read_file(job_.tester_log_file).content.substr(0, kErrorsEndKept));
  }
  Outcome outcome = watch_solver(*stand_in);
  part_from_tester(*std::move(stand_in), outcome);
  drain_tester();
  tester_log_.finish();
  return answer_.overflowed() ? ended_as(Ending::kOutputLimit, outcome) : outcome;
}

void Session::start_tester() {
  Command tester{job_.tester, listener_.folder()};
  const KeyValues values{{kSolverWord, listener_.program()}, {kInputWord, fs::absolute(job_.input_file)}};
  for (std::string& word : tester.words) word = fill_placeholders(word, values);
  const Descriptor input = Descriptor::open(job_.input_file, O_RDONLY);
  family_.start_tester(tester, {input.number(), answer_.childs_end(), tester_log_.childs_end()});
  answer_.close_childs_end();
  tester_log_.close_childs_end();
}

std::optional<StandIn> Session::await_stand_in() {
  for (const double deadline = elapsed_seconds() + kTesterSeconds; elapsed_seconds() < deadline;) {
    if (auto stand_in = listener_.accept()) return stand_in;
    if (family_.tester_status()) break;
    wakeups_.sleep({listener_.descriptor()}, {&answer_, &tester_log_}, deadline - elapsed_seconds());
    drain_tester();
  }
  return std::nullopt;
}

Outcome Session::watch_solver(const StandIn& stand_in) {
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
    if (is_flooded()) return ended_as(Ending::kOutputLimit, solver.finish());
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

void Session::part_from_tester(StandIn stand_in, Outcome& outcome) {
  stand_in.connection.close();
  if (is_crash(outcome) && await_tester(kSettlingSeconds)) outcome.tester.ended_first = true;
  stand_in.output.close();
  // Whether a reply to the solver's last line meets a broken pipe must not be a race either.
  await_tester(kSettlingSeconds);
  stand_in.input.close();
  if (!await_tester(is_clean_exit(outcome) ? kTesterSeconds : kLastWordsSeconds) && is_clean_exit(outcome)) {
    throw std::runtime_error("the tester did not exit after the solver exited");
  }
  outcome.tester.status = exit_status_from(family_.tester_status().value_or(SIGKILL));
}

bool Session::await_tester(double seconds) {
  for (const double deadline = elapsed_seconds() + seconds; !family_.tester_status();) {
    if (elapsed_seconds() >= deadline) return false;
    wakeups_.sleep({listener_.descriptor()}, {&answer_, &tester_log_}, deadline - elapsed_seconds());
    refuse_second_start();
    drain_tester();
  }
  return true;
}

void Session::refuse_second_start() {
  if (!listener_.accept()) return;
  throw std::runtime_error(
      "the tester started the solver a second time, but a solver runs only once for each case. If this tester was "
      "edited, use the official one");
}

void Session::drain_tester() {
  answer_.drain();
  tester_log_.drain();
}

bool Session::is_flooded() const { return answer_.overflowed() || family_.tester_resident_kib() > kLargestTesterKib; }

}  // namespace ahc
