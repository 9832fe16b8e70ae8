// Ctrl-C ends `ahc` at once: every finished case is already committed, and the workers end their solvers when their
// input closes. All that is left to do is to say how to go on.
#pragma once

#include <string>

namespace ahc {

// While one lives, its text is printed on the way out, unless the database that it speaks of has gone meanwhile.
// There is one at a time.
class InterruptionNotice {
 public:
  InterruptionNotice(const std::string& text, const std::string& database);
  ~InterruptionNotice();
  InterruptionNotice(const InterruptionNotice&) = delete;
  InterruptionNotice& operator=(const InterruptionNotice&) = delete;
};

}  // namespace ahc
