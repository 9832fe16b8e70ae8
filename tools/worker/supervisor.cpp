#include "worker/supervisor.hpp"

#include <fcntl.h>

#include "worker/session.hpp"
#include "worker/solver_watch.hpp"

namespace ahc {

Outcome Supervisor::run(const Job& job) {
  try {
    if (job.tester.empty()) return supervise(job);
    if (!listener_) listener_.emplace(program_);
    return Session(job, *listener_, *descendants_, wakeups_).run();
  } catch (const std::exception& error) {
    listener_.reset();  // its folder may be what is broken
    return {.ending = Ending::kFault, .fault = error.what()};
  }
}

Outcome Supervisor::supervise(const Job& job) {
  const Descriptor input = Descriptor::open(job.input_file, O_RDONLY);
  AnswerPipe answer(job.answer_file);
  ProcessFamily family(*descendants_);
  SolverWatch solver(job, family, input.number(), answer.childs_end());
  answer.close_childs_end();

  while (!solver.is_over() && !answer.overflowed()) {
    wakeups_.sleep({}, {&answer, &solver.errors()}, solver.seconds_to_next_sample());
    answer.drain();
    solver.tend();
  }
  const Outcome outcome = solver.finish();
  answer.drain();
  return answer.overflowed() ? ended_as(Ending::kOutputLimit, outcome) : outcome;
}

}  // namespace ahc
