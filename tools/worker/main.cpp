// ahc-worker FOLDER: makes a scratch folder in FOLDER, and prints its name. Then it reads a job a line on standard
// input, and writes an outcome a line. See worker/job.hpp.
// Closing its input ends it at once, solver and all, and removes the scratch folder.
#include <iostream>
#include <stdexcept>
#include <string>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "worker/job_json.hpp"
#include "worker/stand_in.hpp"
#include "worker/supervisor.hpp"

int main(int argc, char** argv) {
  try {
    if (ahc::is_stand_in(argv[0])) return ahc::run_stand_in(argv[0]);
    std::ios::sync_with_stdio(false);
    if (argc != 2) throw std::runtime_error("only `ahc` starts this program");
    ahc::Supervisor supervisor(argv[0]);  // first, so that no signal ends the process once the folder exists
    const ahc::ScratchFolder scratch(argv[1]);
    std::cout << scratch.path().filename().native() << std::endl;
    for (std::string line; !supervisor.must_stop() && std::getline(std::cin, line);) {
      std::cout << ahc::json_line(supervisor.run(nlohmann::json::parse(line).get<ahc::Job>())) << std::endl;
    }
    return ahc::kExitDone;
  } catch (const std::exception& error) {
    std::cerr << "ahc-worker: " << error.what() << '\n';
    return ahc::kExitBadInput;
  }
}
