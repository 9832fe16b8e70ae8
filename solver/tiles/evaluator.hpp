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
  double shelter = 0;
  double pull = 3;
  int thrift = 40;
  int dead_end = 500;

  void declare(Tunables& tunables) {
    tunables
        .choice(kind, "evaluator", {"points", "open"}, "points: only the points; open: also keep the unused area open")
        .untuned();
    tunables.integer(side, "side", 0, 100, "open: bonus for making the border of the unused area one side shorter");
    tunables.real(shelter, "shelter", 0, 20, "open: bonus for each used cell in the 7 x 7 square around the new tile");
    tunables.real(pull, "pull", 0, 30, "open: bonus for each cell of distance from the planned end of the walk");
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
    const auto shelter_of = [&](Square half) { return state.closed_nearby(half) - kHalfOfNearby; };
    if (shelter != 0) outline += static_cast<int>(shelter * (shelter_of(square) + is_pair * shelter_of(twin)));
    const auto order = static_cast<int>(pull * board.remoteness(square) / Board::kCellLength);
    // Any tile's points could be had later too, so a rich tile is no reason to hurry. Its better half is.
    const int richness = std::max(board.points(square), board.points(twin)) - kUsualBestPoints;
    return board.points(square) + outline + order - thrift * richness / 100 - (exits == 0 ? dead_end : 0);
  }
};

// Adds two slower terms, which are worth their time in a wide beam.
struct BeamEvaluator : Evaluator {
  double bay = 0;
  double outlook = 0;

  void declare(Tunables& tunables) {
    Evaluator::declare(tunables);
    tunables.real(bay, "bay", 0, 5,
                  "open: like shelter, for the four 7 x 7 squares that have a corner on the new cell");
    tunables.real(outlook, "outlook", 0, 2, "open: weight of the estimated points of the unused tiles");
  }

  int operator()(const NearsightedState& state, Direction direction) const {
    const int plain = Evaluator::operator()(state, direction);
    if (kind == Kind::kPoints || (bay == 0 && outlook == 0)) return plain;
    const Board& board = state.board();
    const Square square = board.neighbour(state.position(), direction);
    const int rows = State::kSight * board.frame().columns;
    const auto beside = [&](Square middle) {
      return state.closed_nearby(middle - State::kSight) + state.closed_nearby(middle + State::kSight);
    };
    const int closed = beside(square - rows) + beside(square + rows) - 4 * kHalfOfNearby;
    const float change = state.outlook().change(board, state.access(), state.position(), square);
    return plain + static_cast<int>(bay * closed + outlook * change);
  }
};

}  // namespace ahc::tiles
