// Finds the processes that a solver has started. This is all that the worker needs of Linux.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace ahc {

class Descendants {
 public:
  virtual ~Descendants() = default;

  // Runs in a new child before exec: asks that it die if the worker does.
  virtual void tie_to_worker() const = 0;

  // The worker's children, orphans that it has adopted included.
  virtual std::vector<pid_t> children() const = 0;

  // The resident memory of a process and of all below it.
  virtual std::int64_t resident_kib_below(pid_t root) const = 0;

  // Whether one of those is blocked in a read of this pipe, and none is running.
  virtual bool is_waiting_to_read(pid_t root, int pipe) const = 0;
};

// On Linux this makes the worker a subreaper, so that no descendant can get away. Elsewhere, or with
// AHC_WORKER_POSIX=1, it is the plain POSIX version, which sees nothing: a process that leaves the solver's group
// survives, and memory is judged only when the solver has ended.
std::unique_ptr<Descendants> watch_descendants();

}  // namespace ahc
