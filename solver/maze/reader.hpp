// Reads mazes in one format, and names the line and column of whatever is wrong. Linear time.
// Memory follows the size of the file, never what a header claims.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "core/text.hpp"
#include "core/tokenizer.hpp"
#include "maze/format.hpp"
#include "maze/model.hpp"

namespace ahc::maze {

inline constexpr int kLongestSide = 100'000;
inline constexpr int kMostCells = 25'000'000;
inline constexpr int kMostMazes = 100'000;

// A bare grid has no header to count its rows by. But one with a wall on three sides has surely lost the fourth,
// unless it is so narrow that this may be chance.
inline bool looks_cut(const Maze& maze) {
  constexpr int kNarrowest = 9;
  const auto [rows, columns] = maze.grid;
  const auto is_wall = [&](Cell first, int stride, int count) {
    for (int i = 0; i < count; ++i) {
      if (!maze.squares[first + i * stride].is(Terrain::kWall)) return false;
    }
    return true;
  };
  return columns >= kNarrowest && is_wall(0, 1, columns) && is_wall(0, columns, rows) &&
         is_wall(columns - 1, columns, rows) && !is_wall((rows - 1) * columns, 1, columns);
}

class Reader {
 public:
  Reader(const Text& text, const Format& format) : name_(text.name), tokens_(text), format_(format) {
    square_of_.fill(kNotASquare);
    for (const Square square : format.squares()) square_of_[format.symbol_of(square)] = square;
  }

  std::vector<Maze> read_all() {
    if (format_.header.empty()) return {read_without_header()};
    std::vector<Token> header = tokens_.next_line(header_size());
    int count = 1;
    if (format_.quota == Quota::kInHeader && header.size() == 1 && is_number(header[0])) {
      count = tokens_.integer(header[0], "the number of mazes", 1, kMostMazes);
      header = tokens_.next_line(header_size());
    }
    std::vector<Maze> mazes;
    while (std::ssize(mazes) < count) {
      mazes.push_back(read_below(header, mazes.empty()));
      header = tokens_.next_line(header_size());
    }
    if (!header.empty()) tokens_.fail(header[0], "unexpected " + quote(header[0].text) + " after the last row");
    return mazes;
  }

 private:
  using Rows = std::vector<Token>;

  static constexpr Square kNotASquare{Terrain::kWall, 1};

  static bool is_number(const Token& word) { return word.text.find_first_not_of("-0123456789") == std::string::npos; }

  std::size_t header_size() const { return 1 + std::ranges::count(format_.header, ' '); }

  Maze read_below(const std::vector<Token>& header, bool is_first) {
    const std::string wanted = "the header " + quote(format_.header);
    if (header.empty()) tokens_.fail_at_end(wanted);
    if (header.size() != header_size() || !is_number(header[0])) {
      tokens_.fail(header[0], "expected " + wanted + (is_first ? ", with no title above it" : " of the next maze"));
    }
    Maze maze{{tokens_.integer(header[0], "the number of rows", 1, kLongestSide),
               tokens_.integer(header[1], "the number of columns", 1, kLongestSide)}};
    check_size(maze.grid.rows, maze.grid.columns, header[0]);
    if (format_.quota == Quota::kInHeader) {
      maze.keys_needed = tokens_.integer(header[2], "the kinds of gem needed", 0, std::numeric_limits<int>::max());
    }
    Rows rows;
    while (std::ssize(rows) < maze.grid.rows) {
      if (tokens_.at_end()) {
        throw InputError({name_, (rows.empty() ? header : rows).back().line + 1, 1},
                         "the file ends here; expected row " + std::to_string(rows.size() + 1) + " of " +
                             std::to_string(maze.grid.rows));
      }
      add_row(rows, next_row(maze.grid.columns), maze.grid.columns);
    }
    fill(maze, rows);
    return maze;
  }

  Maze read_without_header() {
    const Token first = Tokenizer(tokens_).expect("the rows of the maze");
    const bool is_json = first.text.starts_with('[');
    const Rows rows = is_json ? json_rows() : bare_rows(first);
    if (rows.empty()) tokens_.fail(first, "the maze has no rows");
    Maze maze{{static_cast<int>(rows.size()), static_cast<int>(rows[0].text.size())}};
    fill(maze, rows);
    if (!is_json && looks_cut(maze)) {
      tokens_.fail(rows.back(),
                   "the file seems to be cut off after this row: the maze has a wall on every side except the bottom. "
                   "If the maze is complete, add a row of '#'");
    }
    return maze;
  }

  Rows bare_rows(const Token& first) {
    // A word of letters alone, or several words, make a title more likely than a row.
    Tokenizer ahead = tokens_;
    const bool is_one_word = ahead.next_line(1).size() == 1;
    const bool is_odd_one_out = ahead.next().value_or(first).text.size() != first.text.size();
    if (!is_one_word || (is_odd_one_out && first.text.find_first_of("#.@") == std::string_view::npos)) {
      tokens_.fail(first, "expected the first row, with no spaces in it and no title above it");
    }
    Rows rows;
    while (!tokens_.at_end()) add_row(rows, next_row(first.text.size()), first.text.size());
    return rows;
  }

  // ["row", "row"]. No symbol of a maze needs an escape, so a string ends at the next quotation mark.
  Rows json_rows() {
    Rows rows;
    std::string_view allowed = "[";
    while (!allowed.empty()) {
      Token rest = tokens_.expect("the rest of the JSON array");
      for (; !rest.text.empty(); rest.text.remove_prefix(1)) {
        const char mark = rest.text.front();
        if (allowed.find(mark) == std::string_view::npos) {
          tokens_.fail(rest, "unexpected " + describe_first_character(rest.text) + " in the JSON array");
        }
        allowed = what_may_follow(mark);
        if (mark != '"') continue;
        const std::size_t close = rest.text.find('"', 1);
        if (close == std::string_view::npos) tokens_.fail(rest, "this row is cut off, or has a space in it");
        const Token row{rest.text.substr(1, close - 1), rest.line};
        add_row(rows, row, (rows.empty() ? row : rows[0]).text.size());
        rest.text.remove_prefix(close);
      }
    }
    if (const auto extra = tokens_.next()) tokens_.fail(*extra, "unexpected " + quote(extra->text) + " after the maze");
    return rows;
  }

  // In a JSON array of strings, where '"' stands for a whole string.
  static std::string_view what_may_follow(char mark) {
    if (mark == '[') return "\"]";
    if (mark == '"') return ",]";
    return mark == ',' ? "\"" : "";
  }

  Token next_row(std::size_t columns) {
    const std::vector<Token> words = tokens_.next_line(1);
    precondition(!words.empty(), "a word is left");
    if (words.size() == 1) return words[0];
    tokens_.fail(words[0], "expected a row of " + std::to_string(columns) + " cells, but this line has a space in it",
                 words[0].text.size());
  }

  void check_size(std::size_t rows, std::size_t columns, const Token& blamed) const {
    if (std::max(rows, columns) <= kLongestSide && rows * columns <= kMostCells) return;
    tokens_.fail(blamed, "the maze is too large. The limits are " + std::to_string(kMostCells) + " cells, and " +
                             std::to_string(kLongestSide) + " on each side");
  }

  void add_row(Rows& rows, const Token& row, std::size_t columns) const {
    check_size(rows.size() + 1, columns, row);
    rows.push_back(row);
    if (row.text.size() == columns) return;
    // A stray character is the likelier cause, and may be several bytes long.
    for (const Token& suspect : {rows.front(), row}) {
      for (std::size_t offset = 0; offset < suspect.text.size(); ++offset) check_symbol(suspect, offset);
    }
    tokens_.fail(row,
                 "row " + std::to_string(rows.size()) + " has " + std::to_string(row.text.size()) + " cells, not " +
                     std::to_string(columns),
                 std::min(row.text.size(), columns));
  }

  void check_symbol(const Token& row, std::size_t offset) const {
    const char symbol = row.text[offset];
    if (symbol == format_.start || square_of_[static_cast<std::uint8_t>(symbol)] != kNotASquare) return;
    std::string known(1, format_.start);
    for (const Square square : format_.squares()) known += format_.symbol_of(square);
    tokens_.fail(row,
                 "unknown character " + describe_first_character(row.text.substr(offset)) + "; the " +
                     std::string(format_.name) + " format has " + known,
                 offset);
  }

  void fill(Maze& maze, const Rows& rows) const {
    maze.squares.resize(maze.grid.cell_count());
    for (int row = 0; row < maze.grid.rows; ++row) fill_row(maze, rows[row], maze.grid.cell_at(row, 0));
    if (maze.start == kNoCell) {
      tokens_.fail(rows[0], "the maze that begins here has no start '" + std::string(1, format_.start) + "'");
    }
    format_.complete_goal(maze);
  }

  void fill_row(Maze& maze, const Token& row, Cell first) const {
    const std::string_view symbols = row.text;
    Square* const squares = maze.squares.data() + first;
    for (std::size_t column = 0; column < symbols.size(); ++column) {
      const Square square = square_of_[static_cast<std::uint8_t>(symbols[column])];
      squares[column] = square;
      if (square.is_landmark()) [[unlikely]] {
        take_landmark(maze, row, column, first + static_cast<Cell>(column));
      }
    }
  }

  void take_landmark(Maze& maze, const Token& row, std::size_t column, Cell cell) const {
    check_symbol(row, column);
    if (row.text[column] != format_.start) return maze.note(cell);
    if (maze.start != kNoCell) {
      tokens_.fail(row,
                   "a second start; the first is in row " + std::to_string(maze.grid.row_of(maze.start) + 1) +
                       ", column " + std::to_string(maze.grid.column_of(maze.start) + 1),
                   column);
    }
    maze.start = cell;
    maze.squares[cell] = Square(Terrain::kFloor);
  }

  std::string_view name_;
  Tokenizer tokens_;
  Format format_;
  std::array<Square, 256> square_of_;  // by byte
};

}  // namespace ahc::maze
