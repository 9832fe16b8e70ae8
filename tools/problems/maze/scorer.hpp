// Reads what an answer claims of each maze, and judges that: its route by replay, and its length by the referee.
// It shares no code with the solvers.
#pragma once

#include "maze/input.hpp"

namespace ahc::maze {

struct Replay {
  std::vector<Cell> cells;   // the start, then one for each legal move
  std::vector<KeySet> held;  // the keys held on each of those cells
  int steps = 0;             // jumps are free
  std::string fault{};       // where and why the route goes wrong; empty if it ends at the goal
};

// `moves` is letters from UDLR, and (row,column) for a jump. Stops at the first move that breaks a rule.
Replay replay_route(const Maze& maze, std::string_view moves);

// The referee's searches are plain enough to trust.
inline constexpr std::int64_t kMostRefereeStates = std::int64_t{1} << 26;

// Whether any route reaches the goal. O(cells), on a maze of any size.
bool is_solvable(const Maze& maze);

// Cells * 2^(kinds of key on the map).
std::int64_t referee_states(const Maze& maze);

// By breadth-first search; nothing if there is no route. For up to kMostRefereeStates.
std::optional<int> fewest_steps(const Maze& maze);

struct Claim {
  std::optional<int> steps{};          // nothing for "no route"
  std::optional<std::string> moves{};  // nothing if the answer gives the number alone
};

// One claim for each maze. Throws InputError if the text is not an answer to this input.
std::vector<Claim> parse_claims(const Input& input, const Text& answer);

struct Ruling {
  std::string error{};             // empty if the claim is accepted
  bool is_proved = false;          // false if the route is legal but the maze too large to check for a shorter one
  std::optional<Replay> replay{};  // if the claim has a route
};

Ruling rule_on(const Maze& maze, const Claim& claim);

}  // namespace ahc::maze
