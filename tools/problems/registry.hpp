// The built-in problems. Each has a solver binary named NAME_solver, built from solver/NAME/.
#pragma once

#include <memory>

#include "config/config.hpp"
#include "core/tunables.hpp"
#include "problems/problem.hpp"

namespace ahc {

namespace tiles {
std::unique_ptr<Problem> make_problem(const KeyValues& settings);
}
namespace maze {
std::unique_ptr<Problem> make_problem(const KeyValues& settings);
}

std::vector<std::string> built_in_problem_names();

// Null if no built-in problem has this name. `settings` are the values given with `--set`.
std::unique_ptr<Problem> make_built_in_problem(const std::string& name, const KeyValues& settings);

// A built-in problem declares its settings as parameters.
// Calls `declare(Tunables&)`, which takes the values. Throws InputError for any other key.
void read_problem_settings(const KeyValues& given, auto declare) {
  Settings settings;
  for (const auto& [key, value] : given) settings.set(setting::of_parameter(key), value);
  try {
    Tunables tunables(settings);
    declare(tunables);
    check_parameters(tunables.declared(), given);
  } catch (const InputError& error) {
    throw InputError({"--set"}, error.what());
  }
}

}  // namespace ahc
