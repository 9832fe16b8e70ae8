// The four judges' ways to write a maze. A format is a header, a table of characters, a goal and a wording.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "core/internal/parameter.hpp"
#include "maze/model.hpp"

namespace ahc::setting {
inline constexpr const char* kFormat = "AHC_FORMAT";
inline constexpr const char* kRoute = "AHC_ROUTE";
}  // namespace ahc::setting

namespace ahc::maze {

// Which keys a route must collect.
enum class Quota : std::uint8_t { kInHeader, kNone, kAnyOne, kAll };

struct Format {
  static constexpr char kAbsent = '\0';

  std::string_view name;
  std::string_view header;  // the first line, as a message shows it; empty if the grid stands alone
  Quota quota;
  char start;
  char exit;
  char portal;
  std::string_view keys;   // by kind
  std::string_view doors;  // by kind
  std::string_view no_route;

  constexpr char symbol_of(Square square) const {
    if (square.is(Terrain::kWall)) return '#';
    if (square.is(Terrain::kExit)) return exit;
    if (square.is(Terrain::kPortal)) return portal;
    if (square.is(Terrain::kKey)) return keys[square.kind()];
    if (square.is(Terrain::kDoor)) return doors[square.kind()];
    return '.';
  }

  // Every square that this format can write.
  std::vector<Square> squares() const {
    std::vector<Square> all{Square(Terrain::kFloor), Square(Terrain::kWall)};
    if (exit != kAbsent) all.emplace_back(Terrain::kExit);
    if (portal != kAbsent) all.emplace_back(Terrain::kPortal);
    for (int kind = 0; kind < std::ssize(keys); ++kind) all.emplace_back(Terrain::kKey, kind);
    for (int kind = 0; kind < std::ssize(doors); ++kind) all.emplace_back(Terrain::kDoor, kind);
    return all;
  }

  // Sets whatever part of the goal a header does not give.
  void complete_goal(Maze& maze) const {
    maze.ends_at_exit = exit != kAbsent;
    if (quota == Quota::kNone) maze.keys_needed = 0;
    if (quota == Quota::kAnyOne) maze.keys_needed = 1;
    if (quota == Quota::kAll) maze.keys_needed = std::popcount(maze.key_kinds);
  }

  bool operator==(const Format&) const = default;
};

// The first is the default.
inline constexpr std::array kFormats{
    Format{"gems", "R C K", Quota::kInHeader, 'S', 'E', '$', "0123456789", "", "oop!"},
    Format{"anykey", "n m", Quota::kAnyOne, 'S', 'T', Format::kAbsent, "P", "", "-1"},
    Format{"allkeys", "", Quota::kAll, '@', Format::kAbsent, Format::kAbsent, "abcdefghijklmnopqrstuvwxyz",
           "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "-1"},
    Format{"boj1194", "n m", Quota::kNone, '0', '1', Format::kAbsent, "abcdef", "ABCDEF", "-1"},
};

inline std::list<std::string> format_names() {
  std::list<std::string> names;
  for (const Format& format : kFormats) names.emplace_back(format.name);
  return names;
}

inline const Format& format_named(std::string_view name) {
  return kFormats[position_of("format", name, format_names())];
}

}  // namespace ahc::maze
