// Small Scenes, made as `ahc vis` makes them.
#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "problems/problem.hpp"
#include "problems/registry.hpp"
#include "tiles/answer.hpp"
#include "tiles/state.hpp"

namespace ahc {

inline Scene small_tiles_scene(const std::string& answer) {
  const Text input{"input", "0 0\n0 0 1\n2 3 1\n4 5 5\n10 20 30\n40 5 60\n70 80 9\n"};
  return make_built_in_problem("tiles", {})->scenes(input, Text{"answer", answer}).at(0);
}

inline Scene portal_maze_scene(const std::string& answer) {
  const Text input{"input", "3 5 2\nS0$..\n#####\n..$6E\n"};
  return make_built_in_problem("maze", {})->scenes(input, Text{"answer", answer}).at(0);
}

// Walks until it is stuck.
inline tiles::Answer random_tiles_answer(const tiles::Input& input, Rng& rng) {
  tiles::Answer answer;
  for (tiles::State state(input);; state.apply(answer.back())) {
    std::vector<Direction> open;
    state.for_each_action([&](Direction direction) { open.push_back(direction); });
    if (open.empty()) return answer;
    answer.push_back(open[rng.below(open.size())]);
  }
}

}  // namespace ahc
