// Lets the worker sleep until a child ends, a pipe has bytes, or it is told to stop.
#pragma once

#include <initializer_list>

#include "support/descriptor.hpp"

namespace ahc {

// Takes over the process's signal handlers, so there is at most one.
class Wakeups {
 public:
  Wakeups();

  // Negative descriptors are skipped. Throws if the worker must stop.
  void sleep(std::initializer_list<int> readable, double most_seconds);

  // After a signal to end, or when standard input closes in mid-case: whoever wanted the outcome has gone.
  bool must_stop() const;

 private:
  Pipe signals_;
  bool input_closed_ = false;
};

}  // namespace ahc
