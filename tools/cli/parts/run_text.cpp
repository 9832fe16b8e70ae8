#include "cli/parts/run_text.hpp"

#include <ctime>

#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {

std::string created_text(const Run& run) {
  const std::time_t created = run.created;
  std::tm local{};
  localtime_r(&created, &local);
  return fmt::format("{:%Y-%m-%d %H:%M}", local);
}

std::string assignments_text(std::string_view option, const KeyValues& values) {
  std::string text;
  for (const auto& [key, value] : values)
    text += fmt::format(" --{} {}={}", option, shell_quote(key), shell_quote(value));
  return text;
}

std::string solver_text(const Run& run) {
  const SolverSpec& solver = run.solver;
  if (run.is_imported()) return run.origin;
  std::string text = solver.is_built_in ? run.problem.name + "_solver" : solver.command;
  if (solver.strategy) text += " --strategy " + shell_quote(*solver.strategy);
  return text + assignments_text("param", solver.parameters);
}

std::string conditions_text(const Conditions& conditions) {
  std::string text =
      fmt::format("--time-limit {} --memory-limit {}", conditions.limits.seconds, conditions.limits.memory_mib);
  if (conditions.work) text += fmt::format(" --work {}", *conditions.work);
  if (conditions.rng_seed) text += fmt::format(" --rng-seed {}", *conditions.rng_seed);
  return text + assignments_text("set", conditions.settings);
}

}  // namespace ahc::cli
