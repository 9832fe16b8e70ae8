// Finds the processes that a solver has started. This is all that the worker needs of Linux.
// Elsewhere, or with AHC_WORKER_POSIX=1, these functions see nothing: a process that leaves the solver's group
// survives, and memory is judged only when the solver has ended.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace ahc {

// Makes this process a subreaper, so that no descendant can get away.
void adopt_orphans();

// Runs in a new child before exec.
void die_with_parent();

std::vector<pid_t> children_of(pid_t process);

// The resident memory of a process and of all below it.
std::int64_t resident_kib_below(pid_t root);

// Whether one of those is blocked in a read of this pipe, and none is running.
bool is_blocked_on_pipe(pid_t root, int pipe);

}  // namespace ahc
