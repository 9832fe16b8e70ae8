// What the worker is asked to do and what it answers. Each travels as one line of JSON.
// Inputs and outputs stay in files: a solver's peak memory starts from its launcher's, so the worker must stay small.
#pragma once

#include <csignal>

#include "support/process.hpp"
#include "worker/data_lines.hpp"

namespace ahc {

inline constexpr std::size_t kLargestAnswer = kLargestText;

// Of standard error, the worker keeps a long start and the end. The database has both ends alike.
inline constexpr std::size_t kErrorsStartKept = 4 * kMebibyte;
inline constexpr std::size_t kErrorsEndKept = 128 << 10;

// A flood's start is enough to see what went wrong, and a hundred whole ones would fill the disk.
inline constexpr std::size_t kFailedAnswerKept = kMebibyte;

inline std::string gap_in_errors(std::size_t bytes) { return "\n[" + std::to_string(bytes) + " bytes left out]\n"; }

// A late solver gets this much of its limit, so that its time shows whether it was just over or nowhere near.
inline constexpr double kTimeGrace = 1.1;

// 0 lifts a limit.
struct Limits {
  double seconds = 0;
  std::int64_t memory_mib = 0;
  double allowance = 0;  // more seconds, of which the solver is not told
  double speed = 1;      // the solver's second lasts this many real ones. Limits and usage are in its time
  double pause = 0;      // again and again, it and its tester are stopped for this many times as long as they ran

  bool operator==(const Limits&) const = default;
};

inline constexpr const char* kClockLibrary = "ahc-clock.so";

// Words of a tester's command that the worker fills in.
inline constexpr const char* kSolverWord = "{solver}";
inline constexpr const char* kInputWord = "{input}";

// What a recording's folder holds: all that the tester sent, and all that the solver did.
inline constexpr const char* kRecordedReplies = "replies.txt";
inline constexpr const char* kRecordedOutput = "output.txt";

struct Job {
  Command solver;
  Limits limits{};
  std::string input_file{};
  std::string answer_file{};
  std::string errors_file{};
  bool echo_errors = false;  // also pass standard error on as it comes, whole

  // For an interactive problem, the input is the tester's, and the answer is what the tester prints.
  std::vector<std::string> tester{};  // runs in an empty folder, so its paths are absolute
  std::string tester_log_file{};      // its standard error
  std::string recording_folder{};     // must exist, unless it is empty, for no recording

  bool watches_parameters = false;  // preloads kClockLibrary at any speed, to catch a parameter that is read too early
  double senders_pace = 0;  // on another machine, the speed refers to this; see remote/pace.hpp. 0 for no correction
};

enum class Ending : std::uint8_t {
  kExited,
  kSignalled,
  kTimeLimit,
  kMemoryLimit,
  kOutputLimit,
  kFault,  // of the machine or the worker, not of the solver
};

struct Usage {
  double wall_ms = 0;
  double cpu_ms = 0;
  std::int64_t peak_kib = 0;

  double judged_ms() const { return std::max(wall_ms, cpu_ms); }
  bool exceeds(double seconds) const { return seconds > 0 && judged_ms() > seconds * 1e3; }
};

struct TesterOutcome {
  int status = 0;            // its exit status, or 128 plus the signal
  bool ended_first = false;  // it broke off by itself, and not because the solver had gone
};

struct Outcome {
  Ending ending = Ending::kExited;
  int code = 0;  // the exit status or the signal
  Usage usage{};
  std::string fault{};
  TesterOutcome tester{};
  bool was_waiting_for_input = false;  // when it was stopped
  std::size_t errors_bytes = 0;        // all that it wrote to standard error
  DataLines data{};
  bool has_clock_library = false;  // in all its processes for most of the time, if it was paused

  bool is_clean_exit() const { return ending == Ending::kExited && code == 0; }
  bool is_crash() const { return ending == Ending::kSignalled || (ending == Ending::kExited && code != 0); }
  bool was_stopped_from_outside() const { return signal() == SIGKILL || signal() == SIGTERM || signal() == SIGHUP; }

  // That ended it, or the program that its shell ran. Not above 0 if there was none.
  int signal() const { return ending == Ending::kSignalled ? code : code - kSignalledBase; }
};

}  // namespace ahc
