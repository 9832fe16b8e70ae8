#include "support/table.hpp"

#include <algorithm>
#include <numeric>
#include <string_view>

#include "core/numbers.hpp"
#include "core/utf8.hpp"

namespace ahc {
namespace {

using TableLine = std::vector<TableCell>;

constexpr std::size_t kColumnGap = 2;

// The titles and then the rows, each cell's text passed through `escape`.
std::vector<TableLine> escaped_lines(const Table& table, std::string (*escape)(const std::string&),
                                     std::string TableCell::* form = &TableCell::text) {
  std::vector<TableLine> lines(1);
  for (const TableColumn& column : table.columns) lines[0].emplace_back(column.title, Tint::kStrong);
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  for (TableLine& line : lines) {
    for (TableCell& cell : line) cell.text = escape(cell.*form);
  }
  return lines;
}

std::vector<std::size_t> natural_widths(const std::vector<TableLine>& lines) {
  std::vector<std::size_t> widths(lines.front().size(), 1);
  for (const TableLine& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(line.at(column).text));
    }
  }
  return widths;
}

// A width of 0 marks a column that is left out.
class ColumnFitter {
 public:
  ColumnFitter(const std::vector<TableColumn>& columns, std::vector<std::size_t>& widths, std::size_t room)
      : columns_(columns), widths_(widths), room_(room) {}

  void fit() {
    constexpr std::size_t kComfortableText = 22;
    constexpr std::size_t kNarrowestText = 6;
    const std::vector<std::size_t> natural = widths_;
    shorten_text_to(kComfortableText);
    while (is_too_wide() && drop_a_column()) {
    }
    // Dropping a column may have freed more room than was needed.
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      if (widths_[column] > 0) widths_[column] = natural[column];
    }
    shorten_text_to(kNarrowestText);
  }

 private:
  bool is_too_wide() const {
    const auto add = [](std::size_t sum, std::size_t width) { return width > 0 ? sum + width + kColumnGap : sum; };
    return std::accumulate(widths_.begin(), widths_.end(), std::size_t{0}, add) > room_ + kColumnGap;
  }

  void shorten_text_to(std::size_t narrowest) {
    while (is_too_wide()) {
      std::size_t* widest = &narrowest;
      for (std::size_t column = 0; column < widths_.size(); ++column) {
        if (columns_[column].kind == TableColumn::Kind::kText && widths_[column] > *widest) widest = &widths_[column];
      }
      if (widest == &narrowest) return;
      --*widest;
    }
  }

  bool drop_a_column() {
    std::size_t* victim = nullptr;
    int highest = 0;
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      if (widths_[column] == 0 || columns_[column].expendable <= highest) continue;
      highest = columns_[column].expendable;
      victim = &widths_[column];
    }
    if (victim != nullptr) *victim = 0;
    return victim != nullptr;
  }

  const std::vector<TableColumn>& columns_;
  std::vector<std::size_t>& widths_;
  std::size_t room_;
};

std::string padded(const std::string& text, std::size_t width, const TableColumn& column, Tint tint = Tint::kNone) {
  const std::string fitted = shortened(text, width);
  const std::string padding(width - display_width(fitted), ' ');
  const std::string shown = tinted(fitted, tint, Stream::kOutput);
  return column.kind == TableColumn::Kind::kText ? shown + padding : padding + shown;
}

std::string csv_field(const std::string& raw) {
  std::string text = printable(raw);
  const std::size_t first = text.find_first_not_of(' ');
  const bool starts_formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  if (starts_formula && !parse_real(text)) text.insert(0, "'");
  if (text.find_first_of(",\";") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace

TableCell::TableCell(std::string text, std::optional<double> number, Tint tint)
    : text(std::move(text)), plain(number ? real_to_string(*number) : ""), tint(tint) {}

std::string to_aligned_text(const Table& table, std::optional<std::size_t> width) {
  const auto lines = escaped_lines(table, [](const std::string& text) { return printable(text); });
  std::vector<std::size_t> widths = natural_widths(lines);
  if (width) ColumnFitter(table.columns, widths, *width).fit();
  std::string text;
  for (const TableLine& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      text += padded(line[column].text, widths[column], table.columns[column], line[column].tint);
      text.append(kColumnGap, ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string markdown_text(const std::string& text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (std::string_view("\\`*_[]|~$").find(character) != std::string_view::npos) escaped += '\\';
    if (character == '<') {
      escaped += "&lt;";
    } else if (character == '&') {
      escaped += "&amp;";
    } else {
      escaped += character;
    }
  }
  return escaped;
}

std::string to_markdown(const Table& table) {
  std::vector<TableLine> lines = escaped_lines(table, markdown_text);
  std::vector<std::size_t> widths = natural_widths(lines);
  TableLine rule;
  for (std::size_t column = 0; column < widths.size(); ++column) {
    widths[column] = std::max<std::size_t>(widths[column], 3);
    const bool is_text = table.columns[column].kind == TableColumn::Kind::kText;
    rule.emplace_back(std::string(widths[column] - 1, '-') + (is_text ? '-' : ':'));
  }
  lines.insert(lines.begin() + 1, rule);
  std::string text;
  for (const TableLine& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      text += "| " + padded(line[column].text, widths[column], table.columns[column]) + " ";
    }
    text += "|\n";
  }
  return text;
}

std::string to_csv(const Table& table) {
  std::string text;
  for (const TableLine& line : escaped_lines(table, csv_field, &TableCell::plain)) {
    for (const TableCell& cell : line) text += cell.text + (&cell == &line.back() ? "\n" : ",");
  }
  return text;
}

}  // namespace ahc
