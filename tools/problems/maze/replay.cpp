// Walks a route through a maze by the rules.
#include <bit>

#include "core/internal/numbers.hpp"
#include "core/internal/utf8.hpp"
#include "problems/maze/scorer.hpp"
#include "support/format.hpp"

namespace ahc::maze {
namespace {

struct ReadMove {
  std::size_t length = 1;  // in the route's text
  Cell to = kNoCell;
  bool is_jump = false;
  std::string fault{};
};

std::string coordinates(const Maze& maze, Cell cell) {
  return fmt::format("({},{})", maze.grid.row_of(cell), maze.grid.column_of(cell));
}

ReadMove read_step(const Maze& maze, Cell from, KeySet held, std::string_view moves) {
  const auto direction = direction_of(moves.front());
  if (!direction) return {.fault = describe_first_character(moves) + " is not U, D, L, R or a jump"};
  const Cell to = maze.grid.neighbour(from, *direction);
  if (to == kNoCell) return {.fault = fmt::format("{} leaves the maze", moves.front())};
  const Square square = maze.squares[to];
  if (square.is(Terrain::kWall)) {
    return {.fault = fmt::format("{} runs into the wall at {}", moves.front(), coordinates(maze, to))};
  }
  if ((square.needs() & ~held) != 0) {
    return {.fault = fmt::format("{} meets the door at {} without its key", moves.front(), coordinates(maze, to))};
  }
  return {.to = to};
}

ReadMove read_jump(const Maze& maze, Cell from, std::string_view moves) {
  const std::size_t comma = moves.find(',');
  const std::size_t close = moves.find(')');
  const bool has_shape = comma < close && close != std::string_view::npos;
  const auto row = has_shape ? parse_integer<int>(moves.substr(1, comma - 1)) : std::nullopt;
  const auto column = has_shape ? parse_integer<int>(moves.substr(comma + 1, close - comma - 1)) : std::nullopt;
  if (!row || !column) return {.fault = "a jump is written (row,column), not " + quote(moves)};
  if (!maze.squares[from].is(Terrain::kPortal)) return {.fault = "a jump must start on a portal"};
  const Cell to = maze.grid.contains(*row, *column) ? maze.grid.cell_at(*row, *column) : kNoCell;
  if (to == kNoCell || to == from || !maze.squares[to].is(Terrain::kPortal)) {
    return {.fault = fmt::format("the jump's end ({},{}) is not another portal", *row, *column)};
  }
  return {.length = close + 1, .to = to, .is_jump = true};
}

std::string fault_at_end(const Maze& maze, Cell cell, KeySet held) {
  if (maze.ends_at_exit && !maze.squares[cell].is(Terrain::kExit)) {
    return fmt::format("the route ends at {}, which is not an exit", coordinates(maze, cell));
  }
  if (std::popcount(held) < maze.keys_needed) {
    return fmt::format("the route ends at {} with {} of the {} kinds of key needed", coordinates(maze, cell),
                       std::popcount(held), maze.keys_needed);
  }
  return "";
}

}  // namespace

Replay replay_route(const Maze& maze, std::string_view moves) {
  Replay replay{{maze.start}, {0}};
  while (!moves.empty()) {
    const Cell from = replay.cells.back();
    const KeySet held = replay.held.back();
    const ReadMove move = moves.front() == '(' ? read_jump(maze, from, moves) : read_step(maze, from, held, moves);
    if (!move.fault.empty()) {
      replay.fault = fmt::format("move {}, from {}: {}", replay.cells.size(), coordinates(maze, from), move.fault);
      return replay;
    }
    replay.cells.push_back(move.to);
    replay.held.push_back(held | maze.squares[move.to].gives());
    replay.steps += move.is_jump ? 0 : 1;
    moves.remove_prefix(move.length);
  }
  replay.fault = fault_at_end(maze, replay.cells.back(), replay.held.back());
  return replay;
}

}  // namespace ahc::maze
