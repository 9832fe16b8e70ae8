// Floors to test on, and slow, plain versions of what the strip search computes.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "problems/tiles/official.hpp"
#include "tiles/answer.hpp"
#include "tiles/strip/path.hpp"
#include "tiles/strip/window.hpp"

namespace ahc::tiles::strip::naive {

using Walk = std::vector<Cell>;

// A generated floor in which some pairs are split, since single tiles allow the most paths.
inline Input random_input(int size, Rng& rng) {
  Input input = generate_input(rng.bits(), size);
  const double split_share = rng.unit();
  int next_id = input.id_limit();
  for (Cell cell = 0; cell < size * size; ++cell) {
    const bool is_first_half = std::count(input.tile.begin() + cell, input.tile.end(), input.tile[cell]) > 1;
    if (is_first_half && rng.chance(split_share)) input.tile[cell] = next_id++;
  }
  return input;
}

inline std::vector<Cell> next_cells(const Input& input, const Walk& walk) {
  std::vector<Cell> cells;
  for (const Direction direction : kDirections) {
    const Cell next = input.grid().neighbour(walk.back(), direction);
    const auto shares_tile = [&](Cell cell) { return input.tile[cell] == input.tile[next]; };
    if (next != kNoCell && std::ranges::none_of(walk, shares_tile)) cells.push_back(next);
  }
  return cells;
}

// The longest of a few random walks.
inline Walk random_walk(const Input& input, Rng& rng) {
  Walk longest;
  for (int tries = rng.between(1, 8); tries > 0; --tries) {
    Walk walk{input.start};
    for (auto cells = next_cells(input, walk); !cells.empty(); cells = next_cells(input, walk)) {
      walk.push_back(cells[rng.below(static_cast<int>(cells.size()))]);
    }
    if (walk.size() > longest.size()) longest = walk;
  }
  return longest;
}

// Calls `visit` with every walk that goes on from `walk` by steps that `allows` accepts.
inline void for_each_walk(const Input& input, Walk& walk, const std::function<bool(Cell, Cell)>& allows,
                          const std::function<void(const Walk&)>& visit) {
  visit(walk);
  for (const Cell next : next_cells(input, walk)) {
    if (!allows(walk.back(), next)) continue;
    walk.push_back(next);
    for_each_walk(input, walk, allows, visit);
    walk.pop_back();
  }
}

inline int sum_over(const Walk& walk, const std::vector<int>& values) {
  return std::accumulate(walk.begin(), walk.end(), 0, [&](int sum, Cell cell) { return sum + values[cell]; });
}

// The highest sum of `gains` over the walks that differ from `present` only inside `area`.
inline int best_within(const Input& input, const Walk& present, Rectangle area, const std::vector<int>& gains) {
  const auto is_inside = [&](Cell cell) { return area.contains(cell / input.size, cell % input.size); };
  const auto outer_edges = [&](const Walk& walk) {
    std::set<std::pair<Cell, Cell>> edges;
    for (std::size_t at = 1; at < walk.size(); ++at) {
      if (!is_inside(walk[at - 1]) || !is_inside(walk[at])) edges.insert(std::minmax(walk[at - 1], walk[at]));
    }
    return edges;
  };
  const auto fixed = outer_edges(present);
  const auto allows = [&](Cell a, Cell b) {
    return (is_inside(a) && is_inside(b)) || fixed.contains(std::minmax(a, b));
  };
  int best = sum_over(present, gains);
  Walk walk{input.start};
  for_each_walk(input, walk, allows, [&](const Walk& other) {
    if (sum_over(other, gains) > best && outer_edges(other) == fixed) best = sum_over(other, gains);
  });
  return best;
}

inline std::vector<Sides> sides_of(const Input& input, const Walk& walk) {
  std::vector<Sides> sides(input.tile.size());
  for (std::size_t at = 1; at < walk.size(); ++at) {
    const Direction direction = input.grid().direction_between(walk[at - 1], walk[at]);
    sides[walk[at - 1]] |= bit(direction);
    sides[walk[at]] |= bit(opposite(direction));
  }
  return sides;
}

inline std::vector<Change> changes_to(const Path& path, const std::vector<Sides>& sides) {
  std::vector<Change> changes;
  for (Cell cell = 0; std::cmp_less(cell, sides.size()); ++cell) {
    if (sides[cell] != path.sides(cell)) changes.push_back({cell, sides[cell]});
  }
  return changes;
}

inline Path path_along(const Input& input, const Floor& floor, const Walk& walk) {
  Path path(floor);
  path.rewire(changes_to(path, sides_of(input, walk)));
  return path;
}

// By the official rules; -1 if the walk breaks them.
inline int official_score(const Input& input, const Answer& answer) {
  const ScoreDetail detail = compute_score_detail(input, to_text(answer));
  return detail.error.empty() ? detail.score : -1;
}

inline int official_score(const Input& input, const Path& path) {
  return official_score(input, answer_from_cells(input.grid(), path.cells()));
}

inline Window random_window(int size, int longest_side, Rng& rng) {
  const int height = rng.between(1, std::min(size, longest_side));
  const int width = rng.between(1, std::min(size, longest_side));
  const Rectangle area{rng.below(size - height + 1), rng.below(size - width + 1), height, width};
  const Direction horizontal = rng.chance(0.5) ? Direction::kLeft : Direction::kRight;
  const Direction vertical = rng.chance(0.5) ? Direction::kUp : Direction::kDown;
  return rng.chance(0.5) ? Window{area, horizontal, vertical} : Window{area, vertical, horizontal};
}

}  // namespace ahc::tiles::strip::naive
