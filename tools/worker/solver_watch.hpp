// A solver from its launch to its outcome: its clock, its memory and its standard error.
#pragma once

#include "worker/job.hpp"
#include "worker/output_pipes.hpp"
#include "worker/process_family.hpp"

namespace ahc {

class SolverWatch {
 public:
  // Launches the solver on these two descriptors.
  SolverWatch(const Job& job, ProcessFamily& family, int input, int output);

  // It has ended, or broken a limit.
  bool is_over();

  // What to sleep on, and for how long, between calls of tend().
  const OutputPipe& errors() const { return errors_; }
  double seconds_to_next_sample() const;
  void tend();

  // Kills what is left of it.
  Outcome finish();

 private:
  const Job& job_;
  ProcessFamily& family_;
  ErrorsPipe errors_;
  double began_;
  double next_sample_;
};

}  // namespace ahc
