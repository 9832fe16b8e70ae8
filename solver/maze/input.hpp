// A file of mazes, from text and back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "maze/format.hpp"
#include "maze/model.hpp"
#include "maze/reader.hpp"

namespace ahc::maze {

inline constexpr double kTimeLimit = 10;

struct Input {
  Format format;
  std::vector<Maze> mazes;  // at least one; more only in the gems format

  bool operator==(const Input&) const = default;
};

inline bool reads_as(const Text& text, const Format& format) {
  try {
    Reader(text, format).read_all();
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// If the text is in another format, the error suggests `option` followed by that format's name.
inline Input parse_input(const Text& text, const Format& format = kFormats[0], std::string_view option = "--format ") {
  try {
    return {format, Reader(text, format).read_all()};
  } catch (const InputError& error) {
    for (const Format& other : kFormats) {
      if (other == format || !reads_as(text, other)) continue;
      throw InputError(std::string(error.what()) + ". The file has another format, so try " + std::string(option) +
                       std::string(other.name));
    }
    throw;
  }
}

inline std::string to_text(const Maze& maze, const Format& format) {
  const auto [rows, columns] = maze.grid;
  std::string text;
  if (!format.header.empty()) {
    text = std::to_string(rows) + " " + std::to_string(columns);
    text += format.quota == Quota::kInHeader ? " " + std::to_string(maze.keys_needed) + "\n" : "\n";
  }
  const bool as_json = format.header.empty() && looks_cut(maze);
  for (int row = 0; row < rows; ++row) {
    if (as_json) text += row == 0 ? "[\"" : " \"";
    for (Cell cell = row * columns; cell < (row + 1) * columns; ++cell) {
      text += cell == maze.start ? format.start : format.symbol_of(maze.squares[cell]);
    }
    if (as_json) text += row + 1 < rows ? "\"," : "\"]";
    text += '\n';
  }
  return text;
}

}  // namespace ahc::maze
