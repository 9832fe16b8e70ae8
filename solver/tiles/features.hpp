// The numbers that describe a board, for tables and for the formulas of parameters.
#pragma once

#include <map>
#include <numeric>

#include "tiles/input.hpp"

namespace ahc::tiles {

inline std::map<std::string, double> features_of(const Input& input) {
  std::vector<bool> has_id(input.id_limit());
  for (const int id : input.tile) has_id[id] = true;
  return {{"N", input.size},
          {"si", input.grid().row_of(input.start)},
          {"sj", input.grid().column_of(input.start)},
          {"tiles", std::count(has_id.begin(), has_id.end(), true)},
          {"points", std::accumulate(input.points.begin(), input.points.end(), 0)}};
}

}  // namespace ahc::tiles
