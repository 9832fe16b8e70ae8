// A Walking on Tiles board, and its text format.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.hpp"
#include "core/text.hpp"
#include "core/tokenizer.hpp"

namespace ahc::tiles {

inline constexpr int kContestSize = 50;
inline constexpr int kLargestSize = 1000;
inline constexpr int kMostPoints = 99;
inline constexpr double kTimeLimit = 2;

struct Input {
  int size = 0;
  Cell start = 0;
  std::vector<int> tile;    // by cell; one cell or two neighbours have each id
  std::vector<int> points;  // by cell

  Grid grid() const { return {size, size}; }

  // Above every id. The generator's ids leave no gaps, but a file's may.
  int id_limit() const { return *std::max_element(tile.begin(), tile.end()) + 1; }

  bool operator==(const Input&) const = default;
};

namespace input_detail {

inline std::vector<Token> read_row(Tokenizer& tokens, int size, int row, std::string_view table) {
  const auto name = [&] {
    return "row " + std::to_string(row + 1) + " of the " + std::to_string(size) + " rows of " + std::string(table);
  };
  std::vector<Token> words = tokens.next_line(size);
  const auto count = static_cast<int>(words.size());
  if (count == 0) tokens.fail_at_end(name());
  if (count > size) tokens.fail(words.back(), name() + " has more than " + std::to_string(size) + " numbers");
  if (count < size) {
    tokens.fail(words.back(),
                name() + " ends after " + std::to_string(count) + " of " + std::to_string(size) + " numbers");
  }
  return words;
}

inline void read_tiles(Tokenizer& tokens, const std::vector<Token>& first_row, Input& input) {
  const Grid grid = input.grid();
  std::vector<int> cells_of_tile(grid.cell_count() + 1);
  for (int row = 0; row < input.size; ++row) {
    for (const Token& word : row == 0 ? first_row : read_row(tokens, input.size, row, "tile ids")) {
      const int id = tokens.integer(word, "a tile id", 0, grid.cell_count());
      const auto cell = static_cast<Cell>(input.tile.size());
      const auto continues = [&](Direction direction) {
        const Cell other = grid.neighbour(cell, direction);
        return other != kNoCell && input.tile[other] == id;
      };
      const int seen = cells_of_tile[id]++;
      if (seen > 1 || (seen == 1 && !continues(Direction::kUp) && !continues(Direction::kLeft))) {
        tokens.fail(word, "tile " + std::to_string(id) + " is not 1x1, 1x2 or 2x1");
      }
      input.tile.push_back(id);
    }
  }
}

inline void read_points(Tokenizer& tokens, Input& input) {
  for (int row = 0; row < input.size; ++row) {
    for (const Token& word : read_row(tokens, input.size, row, "points")) {
      input.points.push_back(tokens.integer(word, "a cell's points", 0, kMostPoints));
    }
  }
}

}  // namespace input_detail

// The first row of tile ids gives the board's size, so a cut file is never taken for a smaller board.
inline Input parse_input(const Text& text) {
  Tokenizer tokens(text);
  const std::vector<Token> header = tokens.next_line(2);
  if (header.empty()) tokens.fail_at_end("the start's row and column");
  if (header.size() != 2 || !parse_integer<long long>(header[0].text)) {
    tokens.fail(header[0], "the first line must be the start's row and column, with no title above it");
  }
  const std::vector<Token> first_row = tokens.next_line(kLargestSize);
  if (first_row.empty()) tokens.fail_at_end("the rows of tile ids");
  if (first_row.size() > kLargestSize) {
    tokens.fail(first_row.back(), "the board is wider than the limit of " + std::to_string(kLargestSize));
  }

  Input input;
  input.size = static_cast<int>(first_row.size());
  input_detail::read_tiles(tokens, first_row, input);
  input_detail::read_points(tokens, input);
  if (const auto extra = tokens.next()) tokens.fail(*extra, "unexpected " + quote(extra->text) + " after the points");
  // Last, so that a file cut in its first row is reported as cut, not as having a start off a small board.
  const int start_row = tokens.integer(header[0], "the start's row on the board", 0, input.size - 1);
  const int start_column = tokens.integer(header[1], "the start's column on the board", 0, input.size - 1);
  input.start = input.grid().cell_at(start_row, start_column);
  return input;
}

inline std::string to_text(const Input& input) {
  const Grid grid = input.grid();
  std::string text =
      std::to_string(grid.row_of(input.start)) + " " + std::to_string(grid.column_of(input.start)) + "\n";
  for (const std::vector<int>* table : {&input.tile, &input.points}) {
    for (Cell cell = 0; cell < grid.cell_count(); ++cell) {
      text += std::to_string((*table)[cell]);
      text += grid.column_of(cell) + 1 < input.size ? ' ' : '\n';
    }
  }
  return text;
}

}  // namespace ahc::tiles
