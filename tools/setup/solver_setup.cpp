#include "setup/solver_setup.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "problems/external/external_problem.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/placeholders.hpp"

namespace ahc {

std::string main_file_for(const std::string& contest, const Config& existing) {
  const auto has_main = [](const auto& entry) {
    return fs::path(entry.second.main.value_or("")).lexically_normal() == "main.cpp";
  };
  return std::ranges::any_of(existing.problems, has_main) ? contest + ".cpp" : "main.cpp";
}

std::string starter_for(const ProblemConfig& config) {
  const fs::path file =
      shared_folder() / "solver" / "starters" / (config.tools.tester ? "interactive.cpp" : "batch.cpp");
  const std::string seconds = real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit));
  return fill_placeholders(read_file(file).content, {{"kTimeLimit = 2;", "kTimeLimit = " + seconds + ";"}});
}

}  // namespace ahc
