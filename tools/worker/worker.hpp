// The caller's side of a worker process: a solver and an input in, what happened out.
#pragma once

#include "support/files.hpp"
#include "support/installation.hpp"
#include "worker/job.hpp"

namespace ahc {

// One run of a solver on one input.
struct Attempt {
  Outcome outcome;
  std::string answer{};
  std::string errors{};
  std::string tester_log{};    // an interactive tester's standard error
  std::string host{};          // empty for this machine
  std::string messages{};      // those of the tester or the scorer, once the attempt is judged
  bool always_breaks = false;  // on another machine, where a broken attempt is repeated

  // The two ends of standard error, and a line that says how much lies between.
  std::string abridged_errors() const;
};

inline constexpr const char* kWorkerProgram = "ahc-worker";

// Serves one thread. The process lives on between cases, and is started again if it dies.
class Worker {
 public:
  explicit Worker(const std::filesystem::path& scratch_parent = std::filesystem::temp_directory_path(),
                  std::filesystem::path program = sibling_program(kWorkerProgram));
  ~Worker() { stop(); }

  // Fills in the job's files. Never throws: trouble with the machine is an outcome of kFault.
  Attempt attempt(Job job, std::string_view input);

  // Holds the job's files. The process makes and removes it, so a caller that is killed at any moment leaves nothing.
  // Starts the process if none is running.
  const std::filesystem::path& folder();

 private:
  std::string read_reply();
  void stop();

  std::filesystem::path scratch_parent_;
  std::filesystem::path program_;
  std::filesystem::path folder_;  // empty while no process is running
  std::optional<Process> process_;
};

}  // namespace ahc
