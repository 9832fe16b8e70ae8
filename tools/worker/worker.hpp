// The caller's side of a worker process: a solver and an input in, what happened out.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/process.hpp"
#include "worker/job.hpp"

namespace ahc {

// One run of a solver on one input, before any judging.
struct Attempt {
  Outcome outcome;
  std::string answer{};
  std::string errors{};
  std::string tester_log{};  // an interactive tester's standard error
  std::string host{};        // empty for this machine

  // The two ends of standard error, and a line that says how much lies between.
  std::string abridged_errors() const;
};

inline constexpr const char* kWorkerProgram = "ahc-worker";

// Serves one thread. The process lives on between cases, and is started again if it dies.
class Worker {
 public:
  explicit Worker(const std::filesystem::path& scratch_parent = std::filesystem::temp_directory_path(),
                  std::filesystem::path program = sibling_program(kWorkerProgram));

  // Fills in the job's files. Never throws: trouble with the machine is an outcome of kFault.
  Attempt attempt(Job job, std::string_view input);

  // Holds the job's files. It is removed even if the caller is killed.
  const std::filesystem::path& folder() const { return scratch_.path(); }

 private:
  Outcome ask(const Job& job);

  std::filesystem::path program_;
  ScratchFolder scratch_;
  std::optional<Process> process_;
};

}  // namespace ahc
