// Runs one job under its limits. This is the inside of the worker process.
#pragma once

#include "worker/job.hpp"
#include "worker/stand_in.hpp"
#include "worker/wakeups.hpp"

namespace ahc {

// When these end, nothing that the solver started is left. They throw for trouble that says nothing of the solver,
// such as a tester that misbehaves.
Outcome run_alone(const Job& job, Wakeups& wakeups);
Outcome run_with_tester(const Job& job, StandInListener& listener, Wakeups& wakeups);

}  // namespace ahc
