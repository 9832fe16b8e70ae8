#include "workspace/solver_job.hpp"

#include <cstdlib>

#include "core/settings.hpp"

namespace ahc {

KeyValues solver_environment(const SolverSpec& solver, const Conditions& conditions, const Problem& problem) {
  KeyValues environment = problem.solver_environment();
  const Limits& limits = conditions.limits;
  environment[setting::kTimeLimit] = real_to_string(limits.seconds > 0 ? limits.seconds : problem.time_limit());
  if (limits.memory_mib > 0) environment[setting::kMemoryLimit] = std::to_string(limits.memory_mib);
  if (conditions.work) environment[setting::kWork] = std::to_string(*conditions.work);
  if (conditions.rng_seed) environment[setting::kRngSeed] = std::to_string(*conditions.rng_seed);
  if (solver.strategy) environment[setting::kStrategy] = *solver.strategy;
  for (const auto& [key, value] : solver.parameters) environment[setting::of_parameter(key)] = value;
  if (solver.has_bare_parameters) environment.insert(solver.parameters.begin(), solver.parameters.end());
  return environment;
}

Job solver_job(Command start, const SolverSpec& solver, const Conditions& conditions, const Problem& problem) {
  for (const auto& [name, value] : solver_environment(solver, conditions, problem)) start.environment[name] = value;
  return {.solver = std::move(start), .limits = conditions.limits, .tester = problem.tester()};
}

void forget_inherited_settings() {
  for (const char* name : {setting::kStrategy, setting::kTimeLimit, setting::kMemoryLimit, setting::kWork,
                           setting::kRngSeed, setting::kTrace, setting::kList}) {
    unsetenv(name);
  }
  Settings::of_this_process().for_each_parameter_key(
      [](std::string_view key) { unsetenv(setting::of_parameter(key).c_str()); });
}

}  // namespace ahc
