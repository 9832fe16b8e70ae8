// The built-in problems. Each has a solver binary named NAME_solver, built from solver/NAME/.
#pragma once

#include <memory>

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

}  // namespace ahc
