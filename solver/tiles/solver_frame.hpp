// All of the tiles Solver but its strategies: the reader, the writer and the time limit.
#pragma once

#include <initializer_list>
#include <istream>
#include <vector>

#include "core/feature.hpp"
#include "core/solver.hpp"
#include "tiles/answer.hpp"
#include "tiles/features.hpp"
#include "tiles/input.hpp"

namespace ahc::tiles {

using Strategies = std::vector<Strategy<Input, Answer>>;

// The first strategy is the default.
inline Solver<Input, Answer> solver_with(std::initializer_list<Strategies> families) {
  Strategies strategies;
  for (const Strategies& family : families) strategies.insert(strategies.end(), family.begin(), family.end());
  return {
      .read =
          [](std::istream& in, const Settings&) {
            Input input = parse_input(read_text(in));
            features([&] { return features_of(input); });
            return input;
          },
      .write = [](const Input&, const Answer& answer, const Settings&) { return to_text(answer); },
      .strategies = strategies,
      .time_limit = kTimeLimit,
  };
}

}  // namespace ahc::tiles
