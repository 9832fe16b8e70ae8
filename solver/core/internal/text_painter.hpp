// Draws a Scene in characters, in a form that fits a given width. Linear in the board and the walk.
// Each character says what it stands for, so that a terminal can colour it; the text is legible without.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/grid.hpp"
#include "core/internal/debug_build.hpp"
#include "core/scene.hpp"

namespace ahc {

enum class TextForm : std::uint8_t {
  kFull,      // 4 x 2 characters a cell: borders, every value, the path
  kSquare,    // 2 x 1: the path, and the values left out
  kCompact,   // 1 x 1: the path, and the tens digit of the values left out
  kOverview,  // the path in braille dots, of one or more cells each
};

enum class Ink : std::uint8_t { kFaint, kBorder, kValue, kLeftOut, kPath, kSymbol, kStart, kEnd, kFault };

struct Letter {
  std::string text = " ";  // one column wide
  Ink ink = Ink::kFaint;
  Cell cell = kNoCell;
  std::size_t step = 0;  // of a piece of the path
};

using Letters = std::vector<std::vector<Letter>>;

// A rectangle of cells.
struct CellWindow {
  int top = 0;
  int left = 0;
  Grid size;
};

inline constexpr int kDefaultTextWidth = 80;
inline constexpr std::string_view kStartLetter = "●";
inline constexpr std::string_view kEndLetter = "◆";
inline constexpr std::string_view kFaultLetter = "╳";
inline constexpr std::string_view kClosedLetter = "·";
inline constexpr std::string_view kSolidLetter = "▒";

inline TextForm most_detailed_form(const SceneBoard& board) {
  return board.pieces.empty() && board.values.empty() ? TextForm::kSquare : TextForm::kFull;
}

// The most detailed form in which the whole board is at most `width` columns wide.
inline TextForm form_that_fits(const SceneBoard& board, int width) {
  const int columns = board.grid.columns;
  if (4 * columns + 1 <= width) return most_detailed_form(board);
  if (2 * columns <= width) return TextForm::kSquare;
  return columns <= width ? TextForm::kCompact : TextForm::kOverview;
}

// Draws one moment of a Scene, which must outlive the painter.
class TextPainter {
 public:
  TextPainter(const Scene& scene, std::size_t step)
      : board_(scene.board),
        walk_(scene.walk),
        grid_(board_.grid),
        step_(walk_.clamp(step)),
        uses_(cell_uses(scene, step)),
        links_(grid_.cell_count()),
        latest_step_(grid_.cell_count()) {
    for (std::size_t taken = 1; taken <= step_; ++taken) {
      const Cell from = walk_.steps[taken - 1].cell;
      const Cell to = walk_.steps[taken].cell;
      latest_step_[to] = taken;
      if (is_jump(grid_, from, to)) continue;
      links_[from] |= bit_of(grid_.direction_between(from, to));
      links_[to] |= bit_of(grid_.direction_between(to, from));
    }
  }

  Letters whole_board(int width) const {
    const TextForm form = form_that_fits(board_, width);
    return form == TextForm::kOverview ? overview(width) : part({0, 0, grid_}, form);
  }

  Letters part(const CellWindow& window, TextForm form) const {
    precondition(form != TextForm::kOverview && window.top >= 0 && window.left >= 0,
                 "a part is on the board, and is no overview");
    Letters lines;
    for (int row = window.top; row < window.top + window.size.rows; ++row) {
      if (form == TextForm::kFull) lines.push_back(borders_above(row, window));
      lines.push_back(form == TextForm::kFull ? full_row(row, window) : short_row(row, window, form));
    }
    if (form == TextForm::kFull) lines.push_back(borders_above(window.top + window.size.rows, window));
    return lines;
  }

 private:
  // Indexed by a set of directions: 1 up, 2 down, 4 left, 8 right.
  using LineLetters = std::array<const char*, 16>;
  static constexpr LineLetters kThin{" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"};
  static constexpr LineLetters kThick{"•", "╹", "╻", "┃", "╸", "┛", "┓", "┫", "╺", "┗", "┏", "┣", "━", "┻", "┳", "╋"};

  static constexpr unsigned bit_of(Direction direction) { return 1U << static_cast<unsigned>(direction); }

  Cell cell_or_none(int row, int column) const {
    return grid_.contains(row, column) ? grid_.cell_at(row, column) : kNoCell;
  }

  bool is_linked(Cell cell, Direction direction) const {
    return cell != kNoCell && (links_[cell] & bit_of(direction)) != 0;
  }

  Letter path_letter(Cell cell, std::string text) const {
    return {std::move(text), Ink::kPath, cell, latest_step_[cell]};
  }

  // What must stay in sight in every form, if the cell has any such thing.
  std::optional<Letter> landmark(Cell cell) const {
    if (walk_.shows_fault_at(step_) && cell == walk_.fault->cell) return Letter{std::string(kFaultLetter), Ink::kFault};
    if (step_ > 0 && cell == walk_.steps[step_].cell) return Letter{std::string(kEndLetter), Ink::kEnd};
    if (cell == walk_.steps.front().cell) return Letter{std::string(kStartLetter), Ink::kStart};
    const Symbol* symbol = board_.symbol_at(cell);
    if (symbol == nullptr || symbol->shape == SymbolShape::kSolid) return std::nullopt;
    return Letter{{symbol->glyph}, Ink::kSymbol, cell};
  }

  // The letter in the middle of a cell, if there is more to show than its value.
  std::optional<Letter> centre(Cell cell) const {
    if (auto letter = landmark(cell)) return letter;
    if (board_.symbol_at(cell) != nullptr) return Letter{std::string(kSolidLetter), Ink::kBorder, cell};
    if (uses_[cell] == CellUse::kWalked) return path_letter(cell, kThick[links_[cell]]);
    if (uses_[cell] == CellUse::kClosed) return Letter{std::string(kClosedLetter)};
    return std::nullopt;
  }

  Letter ground(Cell cell, char text = ' ') const {
    if (uses_[cell] == CellUse::kLeftOut && !board_.pieces.empty()) return {{text}, Ink::kLeftOut, cell};
    return {{text}, uses_[cell] == CellUse::kClosed ? Ink::kFaint : Ink::kValue, cell};
  }

  // A cell's value in two columns.
  std::array<Letter, 2> digits(Cell cell) const {
    if (board_.values.empty()) return {ground(cell), ground(cell)};
    const int value = board_.values[cell];
    return {ground(cell, value < 10 ? ' ' : static_cast<char>('0' + value / 10)),
            ground(cell, static_cast<char>('0' + value % 10))};
  }

  std::vector<Letter> short_row(int row, const CellWindow& window, TextForm form) const {
    std::vector<Letter> line;
    for (int column = window.left; column < window.left + window.size.columns; ++column) {
      const Cell cell = grid_.cell_at(row, column);
      const std::optional<Letter> middle = centre(cell);
      auto [first, second] = digits(cell);
      if (form == TextForm::kCompact && first.text == " " && !board_.values.empty()) first.text = "0";
      if (middle) {
        first = *middle;
        second = middle->ink == Ink::kBorder ? *middle : Letter{};
        if (is_linked(cell, Direction::kRight)) second = path_letter(cell, "━");
      }
      line.push_back(first);
      if (form == TextForm::kSquare) line.push_back(second);
    }
    return line;
  }

  // What lies between two cells: the path, a border, or the ground of the piece that they share.
  Letter between(Cell before, Cell after, bool is_crossed, const char* path, const char* border) const {
    if (is_crossed) return path_letter(after, path);
    if (board_.has_border_between(before, after)) return {border, Ink::kBorder};
    return after == kNoCell ? Letter{} : ground(after);
  }

  std::vector<Letter> full_row(int row, const CellWindow& window) const {
    std::vector<Letter> line;
    for (int column = window.left;; ++column) {
      const Cell cell = cell_or_none(row, column);
      const bool is_entered = is_linked(cell, Direction::kLeft);
      line.push_back(between(cell_or_none(row, column - 1), cell, is_entered, "━", "│"));
      if (column == window.left + window.size.columns) return line;
      for (const Letter& digit : digits(cell)) {
        line.push_back(is_entered && digit.text == " " ? path_letter(cell, "━") : digit);
      }
      line.push_back(centre(cell).value_or(ground(cell)));
    }
  }

  // The point at the top left of a cell, which may be just off the board.
  Letter corner(int row, int column) const {
    const auto arm = [&](int row_a, int column_a, int row_b, int column_b, Direction direction) {
      const bool is_drawn = board_.has_border_between(cell_or_none(row_a, column_a), cell_or_none(row_b, column_b));
      return is_drawn ? bit_of(direction) : 0;
    };
    const unsigned arms = arm(row - 1, column - 1, row - 1, column, Direction::kUp) |
                          arm(row, column - 1, row, column, Direction::kDown) |
                          arm(row - 1, column - 1, row, column - 1, Direction::kLeft) |
                          arm(row - 1, column, row, column, Direction::kRight);
    return {kThin[arms], Ink::kBorder};
  }

  std::vector<Letter> borders_above(int row, const CellWindow& window) const {
    std::vector<Letter> line{corner(row, window.left)};
    for (int column = window.left; column < window.left + window.size.columns; ++column) {
      const Cell above = cell_or_none(row - 1, column);
      const Cell below = cell_or_none(row, column);
      line.insert(line.end(), 2, between(above, below, false, "", "─"));
      line.push_back(between(above, below, is_linked(below, Direction::kUp), "┃", "─"));
      line.push_back(corner(row, column + 1));
    }
    return line;
  }

  // A braille character is two dots wide and four high. U+2800 plus the dots' bits, as UTF-8.
  static std::string braille(unsigned dots) {
    return {'\xE2', static_cast<char>(0xA0 | dots >> 6), static_cast<char>(0x80 | (dots & 0x3F))};
  }

  Letters overview(int width) const {
    constexpr std::array<std::array<unsigned, 2>, 4> kDotBits{{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};
    const int cells_per_dot = (grid_.columns - 1) / (2 * width) + 1;
    const Grid page{(grid_.rows - 1) / (4 * cells_per_dot) + 1, (grid_.columns - 1) / (2 * cells_per_dot) + 1};
    const auto dot_of = [&](Cell cell) {
      return std::pair(grid_.row_of(cell) / cells_per_dot, grid_.column_of(cell) / cells_per_dot);
    };
    Letters lines(page.rows, std::vector<Letter>(page.columns, Letter{std::string(kClosedLetter), Ink::kBorder}));
    std::vector<unsigned> dots(page.cell_count());
    for (std::size_t taken = 0; taken <= step_; ++taken) {
      const Cell cell = walk_.steps[taken].cell;
      const auto [y, x] = dot_of(cell);
      const unsigned lit = dots[page.cell_at(y / 4, x / 2)] |= kDotBits[y % 4][x % 2];
      lines[y / 4][x / 2] = path_letter(cell, braille(lit));
    }
    // Of the landmarks on the walk that share a character, the one whose ink is listed later stays.
    const auto place_landmark = [&](Cell cell) {
      const auto [y, x] = dot_of(cell);
      const std::optional<Letter> letter = landmark(cell);
      if (letter && letter->ink > lines[y / 4][x / 2].ink) lines[y / 4][x / 2] = *letter;
    };
    for (std::size_t taken = 0; taken <= step_; ++taken) place_landmark(walk_.steps[taken].cell);
    if (walk_.fault) place_landmark(walk_.fault->cell);
    return lines;
  }

  const SceneBoard& board_;
  const Walk& walk_;
  Grid grid_;
  std::size_t step_;
  std::vector<CellUse> uses_;
  std::vector<std::uint8_t> links_;       // by cell: the directions in which the path leaves it
  std::vector<std::size_t> latest_step_;  // by cell
};

// The board and its caption, with no colour.
inline std::string plain_picture(const Scene& scene, int width = kDefaultTextWidth) {
  std::string text;
  for (const std::vector<Letter>& line : TextPainter(scene, kLastStep).whole_board(width)) {
    for (const Letter& letter : line) text += letter.text;
    text += '\n';
  }
  return text + caption_of(scene, kLastStep) + (scene.walk.remark.empty() ? "" : ", ") + scene.walk.remark + '\n';
}

}  // namespace ahc
