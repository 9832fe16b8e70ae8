#include "batch/verdict.hpp"

#include <re2/re2.h>

#include <array>
#include <csignal>
#include <utility>

#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

std::string signal_name(int signal) {
  constexpr std::array<std::pair<int, const char*>, 11> kNames{{{SIGSEGV, "SIGSEGV"},
                                                                {SIGABRT, "SIGABRT"},
                                                                {SIGFPE, "SIGFPE"},
                                                                {SIGBUS, "SIGBUS"},
                                                                {SIGILL, "SIGILL"},
                                                                {SIGTRAP, "SIGTRAP"},
                                                                {SIGKILL, "SIGKILL"},
                                                                {SIGTERM, "SIGTERM"},
                                                                {SIGPIPE, "SIGPIPE"},
                                                                {SIGINT, "SIGINT"},
                                                                {SIGHUP, "SIGHUP"}}};
  for (const auto& [number, name] : kNames) {
    if (number == signal) return fmt::format("signal {} ({})", signal, name);
  }
  return fmt::format("signal {}", signal);
}

std::string describe_exit(int status, std::string_view errors) {
  std::string text = fmt::format("exit status {}", status);
  if (status > kSignalledBase && status < kSignalledBase + NSIG) {
    return text + ", a shell's word for " + signal_name(status - kSignalledBase);
  }
  constexpr std::size_t kLongestQuote = 200;
  errors = errors.substr(0, errors.find_last_not_of(" \r\n") + 1);
  errors.remove_prefix(errors.rfind('\n') + 1);
  return errors.empty() ? text : text + ": " + shortened(printable(errors), kLongestQuote);
}

Result failed(Verdict verdict, std::string message) { return {.verdict = verdict, .message = std::move(message)}; }

// A tester that broke off by itself had its reason before the solver failed, perhaps of that very break.
Result verdict_of(const Problem& problem, const Text& input, const Attempt& attempt, const Limits& limits) {
  const std::optional<Result> failure = solver_failure(attempt, limits);
  const TesterOutcome& tester = attempt.outcome.tester;
  if (failure && !tester.ended_first) return *failure;
  try {
    const Judgement judgement = problem.tester().empty() ? problem.judge(input, {"the answer", attempt.answer})
                                                         : problem.read_tester(attempt.tester_log, tester.status);
    return failure && judgement.accepted() ? *failure : result_of(judgement);
  } catch (const std::exception& error) {
    return failed(Verdict::kInternalError, fmt::format("the scorer failed: {}", error.what()));
  }
}

}  // namespace

Result result_of(const Judgement& judgement) {
  if (judgement.accepted()) return {.score = judgement.score, .message = judgement.note};
  return failed(Verdict::kWrongAnswer, judgement.error + (judgement.note.empty() ? "" : " (" + judgement.note + ")"));
}

std::optional<Result> solver_failure(const Attempt& attempt, const Limits& limits) {
  const Outcome& outcome = attempt.outcome;
  switch (outcome.ending) {
    case Ending::kFault:
      return failed(Verdict::kInternalError, outcome.fault);
    case Ending::kTimeLimit:
      return failed(Verdict::kTimeLimit, fmt::format("over the time limit of {} s", limits.seconds));
    case Ending::kMemoryLimit:
      return failed(Verdict::kMemoryLimit, fmt::format("over the memory limit of {} MiB", limits.memory_mib));
    case Ending::kOutputLimit:
      return failed(Verdict::kOutputLimit, fmt::format("over the output limit of {} MiB", kLargestAnswer / kMebibyte));
    case Ending::kSignalled:
      return failed(Verdict::kRuntimeError, signal_name(outcome.code));
    case Ending::kExited:
      break;
  }
  if (outcome.code != 0) return failed(Verdict::kRuntimeError, describe_exit(outcome.code, attempt.errors));
  return std::nullopt;
}

Result judge_attempt(const Problem& problem, const Text& input, const Attempt& attempt, const Limits& limits) {
  Result result = verdict_of(problem, input, attempt, limits);
  result.usage = attempt.outcome.usage;
  result.host = attempt.host;
  result.reported = reported_values(attempt.errors);
  return result;
}

KeyValues reported_values(std::string_view errors) {
  constexpr std::size_t kMostValues = 64;
  static const RE2 kDataLine(R"((?m)^\[DATA\][ \t]*(\w{1,40})[ \t]*=[ \t]*(\S{1,100})[ \t\r]*$)");
  KeyValues values;
  re2::StringPiece rest(errors.data(), errors.size());
  for (std::string name, value; RE2::FindAndConsume(&rest, kDataLine, &name, &value);) {
    if (values.size() < kMostValues || values.contains(name)) values[name] = value;
  }
  return values;
}

}  // namespace ahc
