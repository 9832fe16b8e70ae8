// ahc-worker: reads a job a line on standard input, and writes an outcome a line. See worker/job.hpp.
// Closing its input ends it at once, solver and all. It then removes its one argument, a scratch folder, if given.
#include <filesystem>
#include <iostream>
#include <string>

#include "core/error.hpp"
#include "support/json.hpp"
#include "worker/job_json.hpp"
#include "worker/stand_in.hpp"
#include "worker/supervisor.hpp"

int main(int argc, char** argv) {
  try {
    if (ahc::is_stand_in(argv[0])) return ahc::run_stand_in(argv[0]);
    std::ios::sync_with_stdio(false);
    ahc::Supervisor supervisor(argv[0]);
    for (std::string line; !supervisor.must_stop() && std::getline(std::cin, line);) {
      std::cout << ahc::json_line(supervisor.run(nlohmann::json::parse(line).get<ahc::Job>())) << std::endl;
    }
    std::error_code gone;
    if (argc == 2 && std::filesystem::path(argv[1]).filename().native().starts_with("ahc-"))
      std::filesystem::remove_all(argv[1], gone);
    return ahc::kExitDone;
  } catch (const std::exception& error) {
    std::cerr << "ahc-worker: " << error.what() << '\n';
    return ahc::kExitBadInput;
  }
}
