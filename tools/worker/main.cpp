// ahc-worker FOLDER: makes a scratch folder in FOLDER, and prints its name. Then it reads a job a line on standard
// input, and writes an outcome a line. See worker/job.hpp.
// Closing its input ends it at once, solver and all, and removes the scratch folder.
#include <iostream>
#include <stdexcept>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "worker/descendants.hpp"
#include "worker/job_json.hpp"
#include "worker/supervisor.hpp"

namespace ahc {
namespace {

// `program` is the worker's own file, which a tester starts in place of the solver.
void serve_jobs(const std::string& program, const fs::path& scratch_parent) {
  adopt_orphans();
  Wakeups wakeups;  // first, so that no signal ends the process once the folder exists
  std::optional<StandInListener> listener;
  const auto run = [&](const Job& job) -> Outcome {
    try {
      if (job.tester.empty()) return run_alone(job, wakeups);
      return run_with_tester(job, listener ? *listener : listener.emplace(program), wakeups);
    } catch (const std::exception& error) {
      listener.reset();  // its folder may be what is broken
      return {.ending = Ending::kFault, .fault = error.what()};
    }
  };
  const ScratchFolder scratch(scratch_parent);
  std::cout << scratch.path().filename().native() << std::endl;
  for (std::string line; !wakeups.must_stop() && std::getline(std::cin, line);) {
    std::cout << json_line(run(nlohmann::json::parse(line).get<Job>())) << std::endl;
  }
}

}  // namespace
}  // namespace ahc

int main(int argc, char** argv) {
  try {
    if (ahc::is_stand_in(argv[0])) return ahc::run_stand_in(argv[0]);
    std::ios::sync_with_stdio(false);
    if (argc != 2) throw std::runtime_error("only `ahc` starts this program");
    ahc::serve_jobs(argv[0], argv[1]);
    return ahc::kExitDone;
  } catch (const std::exception& error) {
    std::cerr << "ahc-worker: " << error.what() << '\n';
    return ahc::kExitBadInput;
  }
}
