#include "problems/maze/scorer.hpp"

#include <cassert>
#include <utility>

#include "support/format.hpp"

namespace ahc::maze {
namespace {

struct ReadMove {
  std::size_t length = 1;  // in the route's text
  Cell to = kNoCell;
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
  return {.length = close + 1, .to = to};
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

std::string error_in_route(const Replay& replay, int claimed) {
  if (!replay.fault.empty() || replay.steps == claimed) return replay.fault;
  return fmt::format("the answer is {}, but its route has {} steps", claimed, replay.steps);
}

std::string error_in_length(const Maze& maze, int claimed) {
  const std::optional<int> fewest = fewest_steps(maze);
  if (!fewest) return fmt::format("the answer is {}, but the maze has no route", claimed);
  if (*fewest != claimed) return fmt::format("the answer is {}, but a shortest route has {} steps", claimed, *fewest);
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
    replay.steps += moves.front() == '(' ? 0 : 1;
    moves.remove_prefix(move.length);
  }
  replay.fault = fault_at_end(maze, replay.cells.back(), replay.held.back());
  return replay;
}

// Every move can be walked back and no key is ever lost, so one flood that returns to doors as they open finds all.
bool is_solvable(const Maze& maze) {
  std::vector<bool> seen(maze.squares.size());
  std::vector<Cell> open;
  std::vector<Cell> locked;
  KeySet held = 0;
  const auto find = [&](Cell cell) {
    if (cell == kNoCell || seen[cell] || maze.squares[cell].is(Terrain::kWall)) return;
    seen[cell] = true;
    (maze.squares[cell].admits(held) ? open : locked).push_back(cell);
  };
  bool has_jumped = false;
  bool has_exit = !maze.ends_at_exit;
  find(maze.start);
  while (!open.empty()) {
    const Cell cell = open.back();
    const Square square = maze.squares[cell];
    open.pop_back();
    has_exit = has_exit || square.is(Terrain::kExit);
    if ((square.gives() & ~held) != 0) {
      held |= square.gives();
      for (const Cell door : std::exchange(locked, {}))
        (maze.squares[door].admits(held) ? open : locked).push_back(door);
    }
    if (square.is(Terrain::kPortal) && !std::exchange(has_jumped, true)) std::ranges::for_each(maze.portals, find);
    for (const Direction direction : kDirections) find(maze.grid.neighbour(cell, direction));
  }
  return has_exit && maze.has_enough(held);
}

std::int64_t referee_states(const Maze& maze) {
  return std::int64_t{maze.grid.cell_count()} << std::popcount(maze.key_kinds);
}

std::optional<int> fewest_steps(const Maze& maze) {
  assert(referee_states(maze) <= kMostRefereeStates);
  struct Position {
    Cell cell;
    KeySet held;
    std::uint32_t layer;  // `held` without the bits of kinds that are not on the map
  };
  std::vector<bool> seen(referee_states(maze));
  std::vector<Position> next;
  const auto arrive = [&](const Position& position) {
    const std::size_t index = position.layer * maze.squares.size() + position.cell;
    if (seen[index]) return false;
    seen[index] = true;
    next.push_back(position);
    return true;
  };
  const auto step = [&](Position position, Cell to) {
    if (to == kNoCell || !maze.squares[to].admits(position.held)) return;
    position.cell = to;
    if (const KeySet key = maze.squares[to].gives(); key != 0) {
      position.held |= key;
      position.layer |= 1U << std::popcount(maze.key_kinds & (key - 1));
    }
    if (!arrive(position) || !maze.squares[to].is(Terrain::kPortal)) return;
    for (const Cell portal : maze.portals) arrive({portal, position.held, position.layer});
  };
  arrive({maze.start, 0, 0});
  for (int steps = 0; !next.empty(); ++steps) {
    for (const Position& position : std::exchange(next, {})) {
      if (maze.is_goal(position.cell, position.held)) return steps;
      for (const Direction direction : kDirections) step(position, maze.grid.neighbour(position.cell, direction));
    }
  }
  return std::nullopt;
}

std::vector<Claim> parse_claims(const Input& input, const Text& answer) {
  Tokenizer tokens(answer);
  const auto opens_claim = [&](const Token& word) {
    return word.text == input.format.no_route || parse_integer<int>(word.text).value_or(-1) >= 0;
  };
  std::vector<Claim> claims;
  std::optional<Token> word = tokens.next();
  while (claims.size() < input.mazes.size()) {
    if (!word || !opens_claim(*word)) {
      const std::string wanted = fmt::format("a number of steps or '{}'", input.format.no_route);
      if (!word) tokens.fail_at_end(fmt::format("{} for maze {}", wanted, claims.size() + 1));
      tokens.fail(*word, fmt::format("expected {}, but found {}", wanted, quote(word->text)));
    }
    Claim& claim = claims.emplace_back();
    if (word->text != input.format.no_route) claim.steps = parse_integer<int>(word->text);
    word = tokens.next();
    if (!claim.steps || !word || opens_claim(*word)) continue;
    claim.moves = word->text;
    word = tokens.next();
  }
  if (word) tokens.fail(*word, "unexpected " + quote(word->text) + " after the last answer");
  return claims;
}

Ruling rule_on(const Maze& maze, const Claim& claim) {
  if (!claim.steps) {
    if (is_solvable(maze)) return {.error = "the answer is that there is no route, but there is one"};
    return {.is_proved = true};
  }
  Ruling ruling;
  // A route of no steps is an empty line.
  if (claim.moves || claim.steps == 0) {
    ruling.replay = replay_route(maze, claim.moves.value_or(""));
    ruling.error = error_in_route(*ruling.replay, *claim.steps);
    if (!ruling.error.empty()) return ruling;
  }
  if (referee_states(maze) <= kMostRefereeStates) {
    ruling.error = error_in_length(maze, *claim.steps);
    ruling.is_proved = ruling.error.empty();
  } else if (!ruling.replay) {
    ruling.error =
        "the maze is too large to check an answer without a route. Print the route on the next line, as --route does";
  }
  return ruling;
}

}  // namespace ahc::maze
