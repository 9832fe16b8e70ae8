// The maze solver as one value: its formats, its options and its strategies.
#pragma once

#include <cstddef>
#include <istream>
#include <new>
#include <optional>
#include <string>

#include "core/feature.hpp"
#include "core/solver.hpp"
#include "maze/answer.hpp"
#include "maze/best_search.hpp"
#include "maze/features.hpp"
#include "maze/input.hpp"
#include "maze/multi_source.hpp"
#include "maze/place_search.hpp"
#include "maze/state.hpp"
#include "search/bfs.hpp"

namespace ahc::maze {

// The reference: the generic 0-1 BFS over every (cell, keys held). O(cells * 2^kinds) in time and memory.
inline std::optional<Route> plain_search(const Maze& maze, const search::Limits& limits, Detail /*detail*/) {
  const auto path = search::bfs(State(maze), limits);
  if (!path) return std::nullopt;
  Route route{path->cost, {maze.start}};
  for (const Cell cell : path->actions) {
    if (cell != State::kHub) route.cells.push_back(cell);
  }
  return route;
}

// What the searches may use: the process's memory limit, less the program itself and its input.
inline search::Limits limits_for(const Input& input, Context& context) {
  constexpr std::size_t kProgramBytes = 8 * kMebibyte;
  const auto mebibytes = context.settings.count<unsigned>(setting::kMemoryLimit, "the memory limit");
  std::size_t held = kProgramBytes;
  for (const Maze& maze : input.mazes) {
    const std::size_t landmarks = maze.exits.size() + maze.portals.size() + maze.keys.size() + maze.doors.size();
    held += maze.squares.size() + landmarks * sizeof(Cell);
  }
  return search::Limits(context.budget, mebibytes ? *mebibytes * kMebibyte : search::Limits::kDefaultMemory)
      .beside(held);
}

inline Detail detail_from(const Settings& settings) {
  return settings.flag(setting::kRoute) ? Detail::kCells : Detail::kSteps;
}

template <auto Search>
Answer solve_each(const Input& input, Context& context) {
  const search::Limits limits = limits_for(input, context);
  Answer answer;
  try {
    for (const Maze& maze : input.mazes) answer.push_back(Search(maze, limits, detail_from(context.settings)));
  } catch (const std::bad_alloc&) {
    throw LimitError("the system ran out of memory before the search found an exact answer");
  }
  return answer;
}

inline Solver<Input, Answer> solver() {
  return {
      .read =
          [](std::istream& in, const Settings& settings) {
            const Format format = format_named(settings.text(setting::kFormat).value_or(std::string(kFormats[0].name)));
            Input input = parse_input(read_text(in), format);
            features([&] { return features_of(input); });
            return input;
          },
      .write = [](const Input& input, const Answer& answer,
                  const Settings& settings) { return to_text(input, answer, detail_from(settings)); },
      .strategies = {{"auto", "chooses multi-source or places, depending on the maze", {}, solve_each<best_search>},
                     {"multi-source",
                      "one BFS for each set of keys, from all its keys at once; good for few kinds of key",
                      {},
                      solve_each<multi_source_search>},
                     {"places",
                      "A* on a graph of the keys and doors; good for few keys, or for many kinds of key",
                      {},
                      solve_each<place_search>},
                     {"bfs",
                      "a simple search over (cell, keys held), for checking the other strategies",
                      {},
                      solve_each<plain_search>}},
      .time_limit = kTimeLimit,
      .options = {{"format", setting::kFormat, "NAME", "gems (the default), anykey, allkeys or boj1194"},
                  {"route", setting::kRoute, "",
                   "also print a shortest route: U, D, L, R, and (row,column) for a jump"},
                  {"memory-limit", setting::kMemoryLimit, "MIB",
                   "stop if the search needs more memory than this (default: 1024)"}},
  };
}

}  // namespace ahc::maze
