// A table of text, for a terminal, Markdown or a spreadsheet. Whatever is in a cell stays text in all three.
#pragma once

#include <iosfwd>
#include <utility>

#include "support/terminal.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

struct TableColumn {
  // A label is text that is never cut. A value is a label that programs get as a number, if it is one.
  enum class Kind : std::uint8_t { kText, kNumber, kLabel, kValue };

  std::string title;
  Kind kind = Kind::kNumber;
  int expendable = 0;            // in a narrow terminal the highest goes first; 0 always stays
  std::size_t comfortable = 22;  // text is cut to this width before a column is left out
  std::string qualifier{};       // of a title that the user chose: it goes before the title if another column has that
};

struct TableCell {
  TableCell(std::string text, Tint tint = Tint::kNone) : text(std::move(text)), tint(tint) {}
  TableCell(const char* text) : TableCell(std::string(text)) {}

  // A number that `text` shows rounded, grouped or as a percentage. Programs get it whole.
  TableCell(std::string text, std::optional<double> number, Tint tint = Tint::kNone);

  std::string text;
  std::string plain = text;
  Tint tint;
  bool is_prose = false;  // it is cut at its end; a name is cut in the middle, since its end tells it apart
};

inline TableCell prose_cell(std::string text) {
  TableCell cell(std::move(text));
  cell.is_prose = true;
  return cell;
}

using TableRow = std::vector<TableCell>;
using RowSink = std::function<void(const TableRow&)>;

struct Table {
  std::vector<TableColumn> columns;
  std::vector<TableRow> rows{};
  std::function<void(const RowSink&)> make_rows{};  // for more rows than should be in memory; it may be called twice

  void each_row(const RowSink& sink) const;
};

enum class TableFormat : std::uint8_t { kTable, kMarkdown, kCsv, kJson, kTypedJson };
inline constexpr EnumNames<TableFormat, 4> kTableFormatNames{"format", {"table", "md", "csv", "json"}};

// Aligned text fits the terminal by shortening text, then by leaving out expendable columns. A number is never cut.
// JSON is an object whose `rows` have the columns' titles as keys. The cells are strings, unless it is typed.
void print_table(std::ostream& out, const Table& table, TableFormat format = TableFormat::kTable);
std::string render(const Table& table, TableFormat format = TableFormat::kTable);

std::string markdown_text(const std::string& text);

}  // namespace ahc
