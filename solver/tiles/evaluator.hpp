// What a step is worth. By points alone a search walls itself in within a few hundred steps, so `open` also pays for
// leaving the rest of the board in one compact piece. Whole numbers keep the beam's sort short.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/tunables.hpp"
#include "tiles/state.hpp"

namespace ahc::tiles {

struct Evaluator {
  enum class Kind : std::uint8_t { kPoints, kOpen };
  static constexpr int kUsualBestPoints = 64;  // of a tile, on the contest's boards
  static constexpr int kHalfOfNearby = 24;

  Kind kind = Kind::kOpen;
  int side = 24;
  int shelter = 0;
  int pull = 3;
  int thrift = 40;
  int dead_end = 500;

  void declare(Tunables& tunables) {
    tunables
        .choice(kind, "evaluator", {"points", "open"}, "points: only the points; open: also keep the unused area open")
        .untuned();
    tunables.integer(side, "side", 0, 100, "open: bonus for making the border of the unused area one side shorter");
    tunables.integer(shelter, "shelter", 0, 20,
                     "open: bonus for each used cell in the 7 x 7 square around the new tile");
    tunables.integer(pull, "pull", 0, 30, "open: bonus for each cell of distance from the planned end of the walk");
    tunables.integer(thrift, "thrift", 0, 100, "open: cost of using a tile, as a percentage of its best points");
    tunables.integer(dead_end, "dead_end", 0, 10'000, "open: cost of a step into a dead end");
  }

  int operator()(const State& state, Direction direction) const {
    const Board& board = state.board();
    const Square square = board.neighbour(state.position(), direction);
    if (kind == Kind::kPoints) return board.points(square);

    const Square twin = board.twin(square);
    const int is_pair = twin != square;
    const int exits = state.open_neighbours(square) - is_pair;
    const int open_sides = exits + is_pair * (state.open_neighbours(twin) - 1);
    const int closed_sides = 4 + 2 * is_pair - open_sides;
    int outline = side * (closed_sides - open_sides);
    // Sides alone do not show a bay that is a few squares wide, until the walk has cut it off.
    const auto shelter_of = [&](Square half) { return shelter * (state.closed_nearby(half) - kHalfOfNearby); };
    if (shelter != 0) outline += shelter_of(square) + is_pair * shelter_of(twin);
    const int order = pull * board.remoteness(square) / Board::kCellLength;
    // Any tile's points could be had later too, so a rich tile is no reason to hurry. Its better half is.
    const int richness = std::max(board.points(square), board.points(twin)) - kUsualBestPoints;
    return board.points(square) + outline + order - thrift * richness / 100 - (exits == 0 ? dead_end : 0);
  }
};

}  // namespace ahc::tiles
