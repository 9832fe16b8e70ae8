#include "batch/verdict.hpp"

#include <re2/re2.h>

#include <csignal>
#include <mutex>

#include "batch/tool_messages.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

std::string signal_name(int signal) {
  static const std::map<int, const char*> kNames{{SIGSEGV, "SIGSEGV"}, {SIGABRT, "SIGABRT"}, {SIGFPE, "SIGFPE"},
                                                 {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"},
                                                 {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"}, {SIGPIPE, "SIGPIPE"},
                                                 {SIGINT, "SIGINT"},   {SIGHUP, "SIGHUP"}};
  return fmt::format("signal {}", signal) + (kNames.contains(signal) ? fmt::format(" ({})", kNames.at(signal)) : "");
}

// What a failed assertion, an uncaught exception, a panic or a sanitizer printed, with its place. Empty if none did.
std::string crash_report_in(std::string_view errors) {
  static const RE2 kReport(
      R"((?m)([^\s:]+:\d+): [^\n]*?(Assertion .* failed)|(Assertion failed): (.*))"  // glibc; macOS
      R"(|^(terminate called .*)\n(?:  what\(\): +(.*))?|^SUMMARY: (.*))"
      R"(|panicked at (.*):\n(.*)|File ("[^"\n]*", line \d+).*\n(?:    .*\n)*(\w[\w.]*(?::.*)?)$)",
      RE2::Latin1);
  constexpr std::size_t kSearched = 16 << 10;
  errors = last_bytes(errors, kSearched);
  std::vector<re2::StringPiece> groups(1 + kReport.NumberOfCapturingGroups());
  std::vector<std::string_view> parts;
  for (re2::StringPiece rest(errors.data(), errors.size());
       kReport.Match(rest, 0, rest.size(), RE2::UNANCHORED, groups.data(), static_cast<int>(groups.size()));
       rest.remove_prefix(groups[0].data() + groups[0].size() - rest.data())) {
    parts.clear();
    for (const re2::StringPiece& group : std::span(groups).subspan(1)) {
      if (!group.empty()) parts.emplace_back(group.data(), group.size());
    }
  }
  return fmt::format("{}", fmt::join(parts, ": "));
}

std::string describe_crash(const Outcome& outcome, std::string_view errors) {
  constexpr std::size_t kLongestQuote = 300;
  std::string text = signal_name(outcome.code);
  std::string cause = crash_report_in(errors);
  if (outcome.ending == Ending::kExited) {
    text = fmt::format("exit status {}", outcome.code);
    if (outcome.code > kSignalledBase && outcome.code < kSignalledBase + NSIG) {
      text += ", which a shell uses for " + signal_name(outcome.code - kSignalledBase);
    } else if (cause.empty()) {
      cause = trimmed(errors).substr(trimmed(errors).rfind('\n') + 1);
    }
  }
  return cause.empty() ? text : text + ": " + shortened(printable(cause), kLongestQuote);
}

std::string describe_time_out(const Outcome& outcome, const Limits& limits) {
  std::string text = fmt::format("over the time limit of {} s", limits.seconds);
  if (limits.allowance > 0) text += fmt::format(" and its allowance of {} s", limits.allowance);
  if (!outcome.was_waiting_for_input) return text;
  return text +
         ". The solver was waiting for input. Check that it flushes its output, and that it reads only what the tester "
         "sends";
}

// Adds to the message of an accepted case that needed the time allowance.
void note_lateness(Result& result, const Limits& limits) {
  if (!result.is_late(limits)) return;
  result.message += fmt::format("{}late: {:.3f} s is over the time limit of {} s", result.message.empty() ? "" : "; ",
                                result.usage.judged_ms() / 1e3, limits.seconds);
}

Result failed(Verdict verdict, std::string message) { return {.verdict = verdict, .message = std::move(message)}; }

// A tester that broke off by itself had its reason before the solver failed, perhaps of that very break.
Result verdict_of(const Problem& problem, const Text& input, Attempt& attempt, const Limits& limits) {
  const std::optional<Result> failure = solver_failure(attempt, limits);
  const bool has_tester = !problem.tester().empty();
  if (failure && !has_tester) return *failure;
  const TesterOutcome& tester = attempt.outcome.tester;
  Result judged;
  try {
    const Judgement judgement = has_tester ? problem.read_tester(attempt.tester_log, tester.status)
                                           : problem.judge(input, {"the answer", attempt.answer});
    judged = result_of(judgement);
    attempt.messages = abridged_messages(judgement.messages);
  } catch (const std::exception& error) {
    judged = failed(Verdict::kInternalError, fmt::format("the scorer failed: {}", error.what()));
    attempt.messages = abridged_messages(attempt.tester_log);
  }
  return failure && (!tester.ended_first || judged.verdict == Verdict::kAccepted) ? *failure : judged;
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
      return failed(Verdict::kTimeLimit, describe_time_out(outcome, limits));
    case Ending::kMemoryLimit:
      return failed(Verdict::kMemoryLimit, fmt::format("over the memory limit of {} MiB", limits.memory_mib));
    case Ending::kOutputLimit:
      return failed(Verdict::kOutputLimit, fmt::format("over the output limit of {} MiB", kLargestAnswer / kMebibyte));
    case Ending::kSignalled:
    case Ending::kExited:
      if (outcome.is_crash()) return failed(Verdict::kRuntimeError, describe_crash(outcome, attempt.errors));
  }
  return std::nullopt;
}

Result judge_attempt(const Problem& problem, const Text& input, Attempt& attempt, const Limits& limits) {
  Result result = verdict_of(problem, input, attempt, limits);
  result.usage = attempt.outcome.usage;
  result.host = attempt.host;
  result.reported = attempt.outcome.data.values;
  add_tool_values(result.reported, attempt.messages);
  note_lateness(result, limits);
  return result;
}

Outputs outputs_of(const Attempt& attempt) { return {attempt.answer, attempt.abridged_errors(), attempt.messages}; }

void score_again(const Problem& problem, const Text& input, const Limits& limits, Result& result, Outputs& outputs) {
  const Judgement judgement = problem.judge(input, {"the answer", outputs.answer});
  const Result judged = result_of(judgement);
  result.verdict = judged.verdict;
  result.score = judged.score;
  result.message = judged.message;
  note_lateness(result, limits);
  // The scorer of an interactive problem may not know what its tester knew.
  if (judgement.messages.empty() && !problem.tester().empty()) return;
  remove_tool_values(result.reported, outputs.messages);
  outputs.messages = abridged_messages(judgement.messages);
  add_tool_values(result.reported, outputs.messages);
}

void warn_of_unread_data(const Attempt& attempt) {
  static std::once_flag warned;
  const std::string& line = attempt.outcome.data.first_unread;
  if (line.empty()) return;
  std::call_once(warned, [&] {
    erase_status_line();
    warn(fmt::format(
        "the solver's line {} was not read. Write `[DATA] name = value` on its own line. A name may have up to {} "
        "letters, digits and _. A value may have up to {} characters, without spaces. A case may have up to {} names",
        quote(line), DataLines::kLongestName, DataLines::kLongestValue, DataLines::kMostValues));
  });
}

}  // namespace ahc
