// Starts a solver as a judge would: in a process group of its own, with a stack as large as the memory limit.
#pragma once

#include <sys/types.h>

#include "worker/descendants.hpp"
#include "worker/job.hpp"

namespace ahc {

struct StandardStreams {
  int input;
  int output;
  int errors;
};

// Throws std::system_error if the program cannot be started; its child is then left to be reaped.
pid_t launch(const Command& command, const Limits& limits, const StandardStreams& streams,
             const Descendants& descendants);

}  // namespace ahc
