#include "setup/solver_setup.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "problems/external/external_problem.hpp"
#include "setup/official_tools.hpp"
#include "setup/solver_build.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/placeholders.hpp"
#include "support/shell.hpp"

namespace ahc {

std::string main_file_for(const std::string& contest, const Config& existing) {
  const auto has_main = [](const auto& entry) {
    return fs::path(entry.second.main.value_or("")).lexically_normal() == "main.cpp";
  };
  return std::ranges::any_of(existing.problems, has_main) ? contest + ".cpp" : "main.cpp";
}

void add_cpp_commands(ProblemConfig& config) {
  const auto program = [&](const char* ending) {
    return as_command_word(fs::path(*config.main).replace_extension(ending));
  };
  const auto build = [&](const char* flags, const std::string& output) {
    return fmt::format(R"(g++ {} -I"${}" -MD -MF "${}" -o {} {})", flags, kLibraryVariable, kDepfileVariable, output,
                       shell_quote(*config.main));
  };
  if (!config.solver) {
    config.solver = program(".out");
    config.build = build(kReleaseFlags, *config.solver);
  }
  config.debug_solver = program(".debug.out");
  config.debug_build = build(kDebugFlags, *config.debug_solver);
}

std::string starter_for(const ProblemConfig& config) {
  const fs::path file =
      shared_folder() / "solver" / "starters" / (config.tools.tester ? "interactive.cpp" : "batch.cpp");
  const std::string seconds = real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit));
  return fill_placeholders(read_file(file).content, {{"kTimeLimit = 2;", "kTimeLimit = " + seconds + ";"}});
}

}  // namespace ahc
