#include "setup/solver_setup.hpp"

#include "problems/external/external_problem.hpp"
#include "support/installation.hpp"
#include "support/strings.hpp"

namespace ahc {

std::string main_file_for(const std::string& contest, const Config& existing, const fs::path& workspace) {
  const std::string main = usual_main_in(workspace).value_or("main.cpp");
  const auto has_main = [&](const auto& entry) {
    return fs::path(entry.second.main.value_or("")).lexically_normal() == main;
  };
  return std::ranges::any_of(existing.problems, has_main) ? contest + ".cpp" : main;
}

std::string starter_for(const ProblemConfig& config, Starter starter) {
  const std::string name = (config.tools.tester ? "interactive_" : "batch_") + kStarterNames[starter] + ".cpp";
  const fs::path file = shared_folder() / "solver" / "starters" / name;
  const std::string seconds = real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit));
  return fill_placeholders(read_file(file).content, {{"kTimeLimit = 2;", "kTimeLimit = " + seconds + ";"}});
}

}  // namespace ahc
