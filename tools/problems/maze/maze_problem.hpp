// Keyed mazes as a Problem.
#pragma once

#include <memory>

#include "problems/problem.hpp"

namespace ahc::maze {

std::unique_ptr<Problem> make_problem(const KeyValues& settings);

}  // namespace ahc::maze
