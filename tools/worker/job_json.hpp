// Jobs and outcomes to and from JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "worker/job.hpp"

namespace ahc {

NLOHMANN_JSON_SERIALIZE_ENUM(Ending, {{Ending::kFault, "fault"},  // NOLINT(modernize-*): the macro's own code
                                      {Ending::kExited, "exited"},
                                      {Ending::kSignalled, "signalled"},
                                      {Ending::kTimeLimit, "time limit"},
                                      {Ending::kMemoryLimit, "memory limit"},
                                      {Ending::kOutputLimit, "output limit"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Command, words, folder, environment)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, seconds, memory_mib, allowance, speed, pause)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Usage, wall_ms, cpu_ms, peak_kib)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TesterOutcome, status, ended_first)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, solver, limits, input_file, answer_file, errors_file, echo_errors, tester,
                                   tester_log_file, recording_folder, watches_parameters, senders_pace)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DataLines, values, first_unread)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, ending, code, usage, fault, tester, was_waiting_for_input, errors_bytes,
                                   data, has_clock_library)

}  // namespace ahc
