// A table of text, for a terminal, Markdown or a spreadsheet. Whatever is in a cell stays text in all three.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/terminal.hpp"

namespace ahc {

struct TableColumn {
  enum class Kind : std::uint8_t { kText, kNumber };

  std::string title;
  Kind kind = Kind::kNumber;
  int expendable = 0;  // in a narrow terminal the highest goes first; 0 always stays
};

struct TableCell {
  TableCell(std::string text, Tint tint = Tint::kNone) : text(std::move(text)), tint(tint) {}
  TableCell(const char* text) : TableCell(std::string(text)) {}

  // A number that `text` shows rounded, grouped or as a percentage. Programs get it whole.
  TableCell(std::string text, std::optional<double> number, Tint tint = Tint::kNone);

  std::string text;
  std::string plain = text;
  Tint tint;
};

struct Table {
  std::vector<TableColumn> columns;
  std::vector<std::vector<TableCell>> rows{};
};

// Fits `width` by shortening text, then by leaving out expendable columns. A number is never cut.
std::string to_aligned_text(const Table& table, std::optional<std::size_t> width = terminal_width(Stream::kOutput));
std::string to_markdown(const Table& table);
std::string to_csv(const Table& table);

std::string markdown_text(const std::string& text);

}  // namespace ahc
