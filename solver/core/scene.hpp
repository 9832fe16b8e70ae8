// A picture that names no problem: a board, and a walk on it. Problems make Scenes, and painters draw only Scenes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/grid.hpp"

namespace ahc {

// A hue tells things of one shape apart. Painters have this many colours for them, and none is the only cue.
inline constexpr int kHueCount = 6;
inline constexpr int kNoHue = -1;

inline constexpr int kLargestValue = 99;

enum class SymbolShape : std::uint8_t { kSolid, kToken, kGate, kRing, kTarget };

// One kind of thing that stands on cells.
struct Symbol {
  char glyph;  // printable ASCII, and unique on its board
  SymbolShape shape;
  std::string name;  // "door"
  int hue = kNoHue;

  bool operator==(const Symbol&) const = default;
};

// Each table is by cell, or empty if the problem has no such thing.
struct SceneBoard {
  Grid grid;
  std::vector<int> pieces{};  // ids from 0. A border runs between pieces, and stepping on a piece uses all of it.
  std::vector<int> values{};  // from 0 to kLargestValue
  std::string glyphs{};       // a glyph that no symbol has is bare floor
  std::vector<Symbol> symbols{};
  std::string piece_name = "piece";
  std::string value_name = "value";
  std::string score_name = "score";
  std::string jump_name = "jump";

  const Symbol* symbol_at(Cell cell) const {
    if (glyphs.empty()) return nullptr;
    const auto found = std::ranges::find(symbols, glyphs[cell], &Symbol::glyph);
    return found == symbols.end() ? nullptr : &*found;
  }

  // The edge of the board is a border too: either cell may be kNoCell.
  bool has_border_between(Cell a, Cell b) const {
    if (a == kNoCell || b == kNoCell) return a != b;
    return !pieces.empty() && pieces[a] != pieces[b];
  }

  bool operator==(const SceneBoard&) const = default;
};

struct WalkStep {
  Cell cell;           // a cell that is no neighbour of the one before is reached by a jump
  std::int64_t score;  // so far

  bool operator==(const WalkStep&) const = default;
};

// A stretch of a walk with one colour. It lasts until the next one begins.
struct Leg {
  std::size_t first_step;
  std::string name;  // "holding a b"
  int hue = kNoHue;
  std::string cause{};  // why it begins: "took key b"
};

// Where a wrong answer goes wrong: just after the last step of its walk.
struct WalkFault {
  Cell cell;
  std::string explanation;
};

inline constexpr std::size_t kLastStep = std::numeric_limits<std::size_t>::max();

struct Walk {
  std::vector<WalkStep> steps{};  // the start is step 0; never empty
  std::vector<Leg> legs{};        // from step 0 on; with none, the colour runs from start to end
  std::optional<WalkFault> fault{};
  std::string remark{};       // what the picture cannot show
  std::vector<Cell> spent{};  // cells used before step 0, which is all that a State knows of its past
  std::string claim{};        // in place of the score, if the answer has no steps to draw: "no route"

  std::size_t last_step() const { return steps.size() - 1; }
  std::size_t clamp(std::size_t step) const { return std::min(step, last_step()); }
  bool shows_fault_at(std::size_t step) const { return fault && step >= last_step(); }
};

struct Scene {
  SceneBoard board;
  Walk walk;
};

inline bool is_jump(const Grid& grid, Cell from, Cell to) {
  return std::abs(grid.row_of(from) - grid.row_of(to)) + std::abs(grid.column_of(from) - grid.column_of(to)) != 1;
}

enum class CellUse : std::uint8_t { kLeftOut, kClosed, kWalked };

// By cell, after `step` steps. A closed cell is on a piece that was used without walking on that cell.
inline std::vector<CellUse> cell_uses(const Scene& scene, std::size_t step) {
  const auto& [board, walk] = scene;
  std::vector<CellUse> uses(board.grid.cell_count(), CellUse::kLeftOut);
  for (const Cell cell : walk.spent) uses[cell] = CellUse::kClosed;
  for (std::size_t taken = 0; taken <= walk.clamp(step); ++taken) uses[walk.steps[taken].cell] = CellUse::kWalked;
  if (board.pieces.empty()) return uses;

  std::vector<bool> is_used(std::ranges::max(board.pieces) + 1);
  for (Cell cell = 0; cell < board.grid.cell_count(); ++cell) {
    if (uses[cell] != CellUse::kLeftOut) is_used[board.pieces[cell]] = true;
  }
  for (Cell cell = 0; cell < board.grid.cell_count(); ++cell) {
    if (uses[cell] == CellUse::kLeftOut && is_used[board.pieces[cell]]) uses[cell] = CellUse::kClosed;
  }
  return uses;
}

// What to call the pieces that are unused after `step` steps.
inline std::string unused_name(const Walk& walk, std::size_t step) {
  return step < walk.last_step() ? "not reached yet" : "left out";
}

// One line on a moment of the walk: "score 2210, step 40 of 40, 17 tiles left out".
inline std::string caption_of(const Scene& scene, std::size_t step) {
  const auto& [board, walk] = scene;
  if (!walk.claim.empty()) return walk.claim;
  step = walk.clamp(step);
  std::string caption = board.score_name + " " + std::to_string(walk.steps[step].score);
  if (walk.shows_fault_at(step)) caption += " before the fault";
  if (walk.last_step() > 0) caption += ", step " + std::to_string(step) + " of " + std::to_string(walk.last_step());
  if (board.pieces.empty()) return caption;

  const std::vector<CellUse> uses = cell_uses(scene, step);
  std::vector<bool> is_left_out(std::ranges::max(board.pieces) + 1);
  for (Cell cell = 0; cell < board.grid.cell_count(); ++cell) {
    is_left_out[board.pieces[cell]] = uses[cell] == CellUse::kLeftOut;
  }
  const auto left_out = std::count(is_left_out.begin(), is_left_out.end(), true);
  return caption + ", " + std::to_string(left_out) + " " + board.piece_name + (left_out == 1 ? " " : "s ") +
         unused_name(walk, step);
}

}  // namespace ahc
