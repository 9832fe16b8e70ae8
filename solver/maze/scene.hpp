// A keyed maze as a Scene. A key and its doors share a hue, and the route takes the hue of its newest key.
#pragma once

#include <bit>
#include <span>
#include <string>

#include "core/internal/debug_build.hpp"
#include "core/scene.hpp"
#include "maze/format.hpp"
#include "maze/model.hpp"

namespace ahc::maze {

// A walker on one cell of its route.
struct Visit {
  Cell cell;
  KeySet held;
  int steps;
};

inline Symbol symbol_for(Square square, const Format& format) {
  precondition(!square.is(Terrain::kFloor), "the floor has no symbol");
  constexpr int kPortalHue = 3;
  const char glyph = format.symbol_of(square);
  if (square.is(Terrain::kExit)) return {glyph, SymbolShape::kTarget, "exit"};
  if (square.is(Terrain::kPortal)) return {glyph, SymbolShape::kRing, "portal", kPortalHue};
  if (square.is(Terrain::kKey)) return {glyph, SymbolShape::kToken, "key", square.kind() % kHueCount};
  if (square.is(Terrain::kDoor)) return {glyph, SymbolShape::kGate, "door", square.kind() % kHueCount};
  return {glyph, SymbolShape::kSolid, "wall"};
}

inline SceneBoard board_of(const Maze& maze, const Format& format) {
  SceneBoard board{.grid = maze.grid, .score_name = "length", .jump_name = "portal jump (adds no length)"};
  for (const Square square : maze.squares) board.glyphs += format.symbol_of(square);
  for (const Square square : format.squares()) {
    const bool is_present = board.glyphs.find(format.symbol_of(square)) != std::string::npos;
    if (is_present && !square.is(Terrain::kFloor)) board.symbols.push_back(symbol_for(square, format));
  }
  return board;
}

inline std::string describe_keys(KeySet held, const Format& format) {
  if (held == 0) return "no keys";
  std::string text = "holding";
  for_each_kind(held, [&](int kind) { text += {' ', format.keys[kind]}; });
  return text;
}

inline Scene scene_of(const Maze& maze, const Format& format, std::span<const Visit> visits) {
  precondition(!visits.empty(), "a route has a visit");
  Scene scene{board_of(maze, format), {}};
  Walk& walk = scene.walk;
  KeySet held = visits.front().held;
  walk.legs.push_back({0, describe_keys(held, format)});
  for (const Visit& visit : visits) {
    if (visit.held != held) {
      const int kind = std::countr_zero(visit.held & ~held);
      int hue = kind % kHueCount;
      if (hue == walk.legs.back().hue) hue = (hue + 1) % kHueCount;  // the colour must change with the keys
      held = visit.held;
      walk.legs.push_back(
          {walk.steps.size(), describe_keys(held, format), hue, std::string("took key ") + format.keys[kind]});
    }
    walk.steps.push_back({visit.cell, visit.steps});
  }
  return scene;
}

}  // namespace ahc::maze
