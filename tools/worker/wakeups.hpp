// Lets the worker sleep until a child ends, a pipe has bytes, or it is told to stop.
#pragma once

#include <initializer_list>

#include "support/descriptor.hpp"
#include "worker/output_pipes.hpp"

namespace ahc {

// Takes over the process's signal handlers, so there is at most one.
class Wakeups {
 public:
  Wakeups();

  // Throws if the worker must stop. A pipe that trickles is left to fill for a moment: waking for each line of it
  // would take time from the programs.
  void sleep(std::initializer_list<int> readable, std::initializer_list<const OutputPipe*> pipes, double most_seconds);

  // After a signal to end, or when standard input closes in mid-case: whoever wanted the outcome has gone.
  bool must_stop() const;

 private:
  Pipe signals_;
  bool input_closed_ = false;
};

}  // namespace ahc
