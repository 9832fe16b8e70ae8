// The one model behind every keyed maze: walls, keys, doors, portals, exits, and a goal on the keys held.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/grid.hpp"

namespace ahc::maze {

// Bit k stands for the keys of kind k.
using KeySet = std::uint32_t;
inline constexpr int kMostKinds = std::numeric_limits<KeySet>::digits;

template <class Visit>
void for_each_kind(KeySet keys, Visit visit) {
  for (; keys != 0; keys &= keys - 1) visit(std::countr_zero(keys));
}

// The start is floor. The barriers are the odd numbers, so that eight squares can be tested at once.
enum class Terrain : std::uint8_t { kFloor = 0, kWall = 1, kExit = 2, kDoor = 3, kPortal = 4, kKey = 6 };

// What is on one cell, in one byte.
class Square {
 public:
  constexpr explicit Square(Terrain terrain = Terrain::kFloor, int kind = 0)
      : code_(static_cast<std::uint8_t>(static_cast<int>(terrain) | kind << kTerrainBits)) {}

  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the constructor took these bits from a Terrain
  constexpr Terrain terrain() const { return static_cast<Terrain>(code_ & ((1 << kTerrainBits) - 1)); }
  constexpr bool is(Terrain wanted) const { return terrain() == wanted; }
  constexpr bool is_landmark() const { return code_ > static_cast<std::uint8_t>(Terrain::kWall); }

  // Of a key or a door.
  constexpr int kind() const { return code_ >> kTerrainBits; }

  // The key that lies here, and the key that opens this door; empty on any other square.
  constexpr KeySet gives() const { return is(Terrain::kKey) ? KeySet{1} << kind() : 0; }
  constexpr KeySet needs() const { return is(Terrain::kDoor) ? KeySet{1} << kind() : 0; }

  constexpr bool admits(KeySet held) const { return !is(Terrain::kWall) && (needs() & ~held) == 0; }

  bool operator==(const Square&) const = default;

 private:
  static constexpr int kTerrainBits = 3;

  std::uint8_t code_;
};

struct Maze {
  Grid grid;
  Cell start = kNoCell;
  int keys_needed = 0;            // the goal: hold this many kinds of key,
  bool ends_at_exit = true;       // and, if this is set, stand on an exit
  std::vector<Square> squares{};  // by cell

  // What the squares hold. `note` keeps these up to date.
  std::vector<Cell> exits{};
  std::vector<Cell> portals{};
  std::vector<Cell> keys{};
  std::vector<Cell> doors{};
  KeySet key_kinds = 0;
  KeySet door_kinds = 0;

  // Call once for each landmark in `squares`, in the order of the cells.
  void note(Cell cell) {
    const Square square = squares[cell];
    if (square.is(Terrain::kExit)) exits.push_back(cell);
    if (square.is(Terrain::kPortal)) portals.push_back(cell);
    if (square.is(Terrain::kKey)) keys.push_back(cell);
    if (square.is(Terrain::kDoor)) doors.push_back(cell);
    key_kinds |= square.gives();
    door_kinds |= square.needs();
  }

  bool has_enough(KeySet held) const { return std::popcount(held) >= keys_needed; }

  // `held`, with the keys added that no longer matter: once there are enough, those that open no door.
  // Key sets that are the same after this have the same future.
  KeySet settled(KeySet held) const { return has_enough(held) ? held | (key_kinds & ~door_kinds) : held; }

  bool is_goal(Cell cell, KeySet held) const {
    return (!ends_at_exit || squares[cell].is(Terrain::kExit)) && has_enough(held);
  }

  bool operator==(const Maze&) const = default;
};

}  // namespace ahc::maze
