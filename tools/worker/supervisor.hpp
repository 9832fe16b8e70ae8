// Runs one job at a time under its limits. This is the inside of the worker process.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "worker/descendants.hpp"
#include "worker/job.hpp"
#include "worker/stand_in.hpp"
#include "worker/wakeups.hpp"

namespace ahc {

class Supervisor {
 public:
  // `program` is the worker's own file, which a tester starts in place of the solver.
  explicit Supervisor(std::string program) : program_(std::move(program)) {}

  // When this returns, nothing that the solver started is left. Trouble of our own is an outcome of kFault.
  Outcome run(const Job& job);

  bool must_stop() const { return wakeups_.must_stop(); }

 private:
  Outcome supervise(const Job& job);

  std::string program_;
  std::unique_ptr<Descendants> descendants_ = watch_descendants();
  Wakeups wakeups_;
  std::optional<StandInListener> listener_;
};

}  // namespace ahc
