// Laws of the maze readers and the route scorer. A small maze is also solved, so the fast searches are fuzzed too.
#pragma once

#include <string_view>

#include "fuzz/property.hpp"
#include "maze/input.hpp"
#include "maze/multi_source.hpp"
#include "maze/place_search.hpp"
#include "problems/maze/scorer.hpp"

namespace ahc::fuzz {

inline void check_maze_answers(const maze::Maze& maze, const maze::Claim& claim) {
  constexpr int kMostStates = 4096;
  if (maze::referee_states(maze) > kMostStates) return;
  const std::optional<int> fewest = maze::fewest_steps(maze);
  const maze::Ruling ruling = maze::rule_on(maze, claim);
  require(!ruling.error.empty() || claim.steps == fewest, "only a right answer is accepted");
  require(printable(ruling.error) == ruling.error, "a ruling is safe to print");

  for (const auto search : {maze::multi_source_search, maze::place_search}) {
    Budget budget = Budget::of_work(std::int64_t{kMostStates} * kMostStates);
    const std::optional<maze::Route> route = search(maze, search::Limits(budget), maze::Detail::kCells);
    const maze::Claim own = route ? maze::Claim{route->steps, maze::moves_of(maze, route->cells)} : maze::Claim{};
    require(maze::rule_on(maze, own).is_proved, "a search's answer is right");
  }
}

inline bool check_maze_in(const maze::Format& format, const Case& given) {
  const auto input = unless_refused(given.input.name, [&] { return maze::parse_input(given.input, format); });
  if (!input) return false;
  require(maze::parse_input(with_bom_and_crlf(given.input), format) == *input, "line ends do not change a maze");
  const auto claims = unless_refused(given.answer.name, [&] { return maze::parse_claims(*input, given.answer); });
  for (std::size_t i = 0; i < input->mazes.size(); ++i) {
    const maze::Maze& maze = input->mazes[i];
    const Text written{"again.txt", maze::to_text(maze, format)};
    require(maze::parse_input(written, format).mazes.at(0) == maze, "a maze reads back as written");
    check_maze_answers(maze, claims ? claims->at(i) : maze::Claim{});
  }
  return true;
}

// Returns whether the input was read.
inline bool check_maze(std::string_view bytes) {
  const Case given = split_case(bytes);
  int formats = 0;
  for (const maze::Format& format : maze::kFormats) formats += check_maze_in(format, given);
  require(formats <= 1, "no file is in two formats");
  return formats > 0;
}

}  // namespace ahc::fuzz
