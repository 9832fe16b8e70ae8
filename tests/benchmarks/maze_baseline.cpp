// The yardstick for maze_solver: the textbook BFS over (key mask, cell), written with care. One flat array of bits
// with the walls marked in it, a frame in place of bounds checks, and the portals expanded once for each mask.
// It trusts its input: one maze, in the format `gems` or `anykey` as its argument says.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct FramedMaze {
  int width = 0;
  int needed = 1;
  int kinds = 0;
  std::uint32_t start = 0;
  std::uint32_t exit = 0;
  std::string symbols;
  std::vector<std::uint16_t> key;  // by cell, as a mask
  std::vector<std::uint32_t> portals;
};

FramedMaze read_maze(bool has_quota) {
  FramedMaze maze;
  int rows = 0;
  std::cin >> rows >> maze.width;
  if (has_quota) std::cin >> maze.needed;
  ++maze.width;
  maze.symbols.reserve((rows + 2) * maze.width);
  maze.symbols.append(maze.width, '#');
  for (std::string row; rows-- > 0 && std::cin >> row;) maze.symbols.append(row).push_back('#');
  maze.symbols.append(maze.width, '#');

  maze.key.resize(maze.symbols.size());
  for (std::uint32_t cell = 0; cell < maze.symbols.size(); ++cell) {
    const char symbol = maze.symbols[cell];
    if (symbol == 'S') maze.start = cell;
    if (symbol == 'E' || symbol == 'T') maze.exit = cell;
    if (symbol == '$') maze.portals.push_back(cell);
    if (symbol == 'P' || (symbol >= '0' && symbol <= '9')) {
      const int kind = symbol == 'P' ? 0 : symbol - '0';
      maze.key[cell] = 1U << kind;
      maze.kinds = std::max(maze.kinds, kind + 1);
    }
  }
  return maze;
}

std::optional<int> fewest_steps(const FramedMaze& maze) {
  struct Node {
    std::uint32_t cell;
    std::uint32_t mask;
  };
  const std::size_t cells = maze.symbols.size();
  const std::size_t words = cells / 64 + 1;
  std::vector<std::uint64_t> closed(words << maze.kinds);
  for (std::size_t cell = 0; cell < cells; ++cell)
    closed[cell / 64] |= std::uint64_t{maze.symbols[cell] == '#'} << cell % 64;
  for (std::size_t at = words; at < closed.size(); at += words) std::copy_n(closed.data(), words, &closed[at]);

  std::vector<Node> level;
  std::vector<Node> next;
  std::vector<bool> has_jumped(std::size_t{1} << maze.kinds);
  const auto reach = [&](std::vector<Node>& queue, std::uint32_t cell, std::uint32_t mask) {
    std::uint64_t& word = closed[mask * words + cell / 64];
    const std::uint64_t bit = std::uint64_t{1} << cell % 64;
    if ((word & bit) != 0) return;
    word |= bit;
    queue.push_back({cell, mask});
  };
  reach(level, maze.start, 0);
  for (int steps = 0; !level.empty(); ++steps) {
    for (const auto [cell, held] : level) {
      const std::uint32_t mask = held | maze.key[cell];
      if (cell == maze.exit && std::popcount(mask) >= maze.needed) return steps;
      reach(next, cell - maze.width, mask);
      reach(next, cell + maze.width, mask);
      reach(next, cell - 1, mask);
      reach(next, cell + 1, mask);
    }
    // A jump is free, so its ends belong to the same level as the portal.
    for (std::size_t i = 0; i < next.size() && !maze.portals.empty(); ++i) {
      const auto [cell, mask] = next[i];
      if (maze.symbols[cell] != '$' || has_jumped[mask]) continue;
      has_jumped[mask] = true;
      for (const std::uint32_t portal : maze.portals) reach(next, portal, mask);
    }
    level.swap(next);
    next.clear();
  }
  return std::nullopt;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const bool is_gems = argc < 2 || std::string_view(argv[1]) == "gems";
  const std::optional<int> steps = fewest_steps(read_maze(is_gems));
  const char* const no_route = is_gems ? "oop!" : "-1";
  std::cout << (steps ? std::to_string(*steps) : no_route) << '\n';
}
