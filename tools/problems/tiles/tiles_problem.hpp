// Walking on Tiles (AHC002) as a Problem.
#pragma once

#include <memory>

#include "problems/problem.hpp"

namespace ahc::tiles {

std::unique_ptr<Problem> make_problem(const KeyValues& settings);

}  // namespace ahc::tiles
