// One case of an interactive problem: a tester and a solver, both children of the worker.
//
// When both fail, the question is who failed first, and their exits race. So after a solver's crash its pipes are held
// open for a moment. A tester that ends even so had rejected the solver already; one that waits was still listening.
#pragma once

#include <optional>
#include <string>

#include "worker/job.hpp"
#include "worker/output_pipes.hpp"
#include "worker/process_family.hpp"
#include "worker/stand_in.hpp"
#include "worker/wakeups.hpp"

namespace ahc {

class Session {
 public:
  Session(const Job& job, StandInListener& listener, const Descendants& descendants, Wakeups& wakeups);

  // Throws if the tester misbehaves: that says nothing of the solver.
  Outcome run();

 private:
  void start_tester();
  std::optional<StandIn> await_stand_in();
  Outcome watch_solver(const StandIn& stand_in);
  void part_from_tester(StandIn stand_in, Outcome& outcome);

  // False if it is still running after that long.
  bool await_tester(double seconds);
  void refuse_second_start();
  void drain_tester();
  bool is_flooded() const;

  const Job& job_;
  Wakeups& wakeups_;
  StandInListener& listener_;
  AnswerPipe answer_;
  ErrorsPipe tester_log_;
  ProcessFamily family_;
};

}  // namespace ahc
