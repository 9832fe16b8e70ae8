#include "workspace/debug_solver.hpp"

#include <cstdlib>

#include "snapshot/cpp_solver.hpp"
#include "support/files.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

fs::path write_built_in_main(const Workspace& workspace, const std::string& problem) {
  const fs::path main = workspace.folder_for(Scratch::kDebugSolvers) / (problem + ".cpp");
  write_file(main, built_in_main(problem).content);
  return main.lexically_relative(workspace.root());
}

}  // namespace

void use_debug_solver(const Workspace& workspace, ChosenProblem& problem) {
  ProblemConfig& config = problem.config;
  if (!config.debug_solver && !config.debug_build) {
    if (problem.is_built_in && !config.solver) config.main = write_built_in_main(workspace, problem.key.name);
    if (!config.main) return warn("ahc.toml has no debug_solver and no main, so --debug only lifts the limits");
    add_cpp_commands(config);
  }
  if (config.debug_solver) config.solver = config.debug_solver;
  if (config.debug_build) config.build = config.debug_build;
}

void prepare_for_debugging(Job& job) {
  job.limits = {};
  if (std::getenv("ASAN_OPTIONS") == nullptr) job.solver.environment["ASAN_OPTIONS"] = "handle_abort=1";
}

}  // namespace ahc
