#include "support/table.hpp"

#include <numeric>
#include <set>
#include <sstream>

#include "support/json.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr std::size_t kColumnGap = 2;

using Widths = std::vector<std::size_t>;
using Escape = std::string (*)(const std::string&);

// Our own titles never change, since scripts read them.
TableRow distinct_titles(const Table& table) {
  std::set<std::string> taken;
  for (const TableColumn& column : table.columns) {
    if (column.qualifier.empty()) taken.insert(column.title);
  }
  TableRow titles;
  for (const TableColumn& column : table.columns) {
    std::string title = column.title;
    while (!column.qualifier.empty() && !taken.insert(title).second) title.insert(0, column.qualifier + ".");
    titles.emplace_back(title, Tint::kStrong);
  }
  return titles;
}

// The titles and then the rows.
void each_line(const Table& table, const RowSink& sink) {
  sink(distinct_titles(table));
  table.each_row(sink);
}

Widths natural_widths(const Table& table, Escape escape, std::size_t narrowest) {
  Widths widths(table.columns.size(), narrowest);
  each_line(table, [&](const TableRow& line) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(escape(line.at(column).text)));
    }
  });
  return widths;
}

// A width of 0 marks a column that is left out.
bool is_too_wide(const Widths& widths, std::size_t room) {
  const auto add = [](std::size_t sum, std::size_t width) { return width > 0 ? sum + width + kColumnGap : sum; };
  return std::accumulate(widths.begin(), widths.end(), std::size_t{0}, add) > room + kColumnGap;
}

// Cuts the widest text first, down to `narrowest`, or else to each column's comfortable width.
void shorten_text(const Table& table, Widths& widths, std::size_t room, std::optional<std::size_t> narrowest) {
  while (is_too_wide(widths, room)) {
    std::size_t* widest = nullptr;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const TableColumn& about = table.columns[column];
      if (about.kind != TableColumn::Kind::kText || widths[column] <= narrowest.value_or(about.comfortable)) continue;
      if (widest == nullptr || widths[column] > *widest) widest = &widths[column];
    }
    if (widest == nullptr) return;
    --*widest;
  }
}

void fit_columns(const Table& table, Widths& widths, std::size_t room) {
  constexpr std::size_t kNarrowestText = 6;
  Widths comfortable = widths;
  shorten_text(table, comfortable, room, {});
  std::multimap<int, std::size_t, std::greater<>> expendable;
  for (std::size_t column = 0; column < widths.size(); ++column)
    expendable.emplace(table.columns[column].expendable, column);
  for (const auto& [rank, column] : expendable) {
    if (rank > 0 && is_too_wide(comfortable, room)) comfortable[column] = widths[column] = 0;
  }
  // From the natural widths again, since dropping a column may have freed more room than was needed.
  shorten_text(table, widths, room, kNarrowestText);
}

std::string padded(const std::string& fitted, std::size_t width, const TableColumn& column, Tint tint = Tint::kNone) {
  const std::string padding(width - display_width(fitted), ' ');
  const std::string shown = tinted(fitted, tint, Stream::kOutput);
  return column.kind == TableColumn::Kind::kNumber ? padding + shown : shown + padding;
}

std::string csv_field(const std::string& raw) {
  std::string text = printable(raw);
  const std::size_t first = text.find_first_not_of(' ');
  const bool starts_formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  if (starts_formula && !parse_real(text)) text.insert(0, "'");
  if (text.find_first_of(",\";") == std::string::npos) return text;
  return '"' + fill_placeholders(text, {{"\"", "\"\""}}) + '"';
}

void print_aligned(std::ostream& out, const Table& table) {
  const Escape escape = [](const std::string& text) { return printable(text); };
  Widths widths = natural_widths(table, escape, 1);
  if (const auto room = terminal_width(Stream::kOutput)) fit_columns(table, widths, *room);
  each_line(table, [&](const TableRow& line) {
    std::string text;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      const TableCell& cell = line[column];
      const std::string fitted = (cell.is_prose ? shortened_at_end : shortened)(escape(cell.text), widths[column]);
      text += padded(fitted, widths[column], table.columns[column], cell.tint);
      text.append(kColumnGap, ' ');
    }
    out << text.erase(text.find_last_not_of(' ') + 1) << '\n';
  });
}

void print_markdown(std::ostream& out, const Table& table) {
  const Widths widths = natural_widths(table, markdown_text, 3);
  std::string rule;
  for (std::size_t column = 0; column < widths.size(); ++column) {
    const bool is_number = table.columns[column].kind == TableColumn::Kind::kNumber;
    rule += "| " + std::string(widths[column] - 1, '-') + (is_number ? ": " : "- ");
  }
  rule += "|\n";
  each_line(table, [&](const TableRow& line) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      out << "| " << padded(markdown_text(line[column].text), widths[column], table.columns[column]) << ' ';
    }
    out << "|\n" << std::exchange(rule, "");
  });
}

void print_csv(std::ostream& out, const Table& table) {
  each_line(table, [&](const TableRow& line) {
    for (const TableCell& cell : line) out << csv_field(cell.plain) << (&cell == &line.back() ? '\n' : ',');
  });
}

// A column of numbers may have words too, such as a verdict in place of a score.
nlohmann::json typed_value(const std::string& plain, const TableColumn& column) {
  if (column.kind == TableColumn::Kind::kText || column.kind == TableColumn::Kind::kLabel) return plain;
  if (plain.empty() || plain == "-") return nullptr;
  return number_or_text(plain);
}

template <bool kIsTyped>
void print_json_rows(std::ostream& out, const Table& table) {
  out << R"({"rows":[)";
  const TableRow titles = distinct_titles(table);
  const char* separator = "";
  table.each_row([&](const TableRow& cells) {
    nlohmann::json row;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::string& plain = cells[column].plain;
      row[titles[column].text] = kIsTyped ? typed_value(plain, table.columns[column]) : nlohmann::json(plain);
    }
    out << std::exchange(separator, ",") << json_line(row);
  });
  out << "]}\n";
}

}  // namespace

TableCell::TableCell(std::string text, std::optional<double> number, Tint tint)
    : text(std::move(text)), plain(number ? real_to_string(*number) : ""), tint(tint) {}

void Table::each_row(const RowSink& sink) const {
  std::ranges::for_each(rows, std::cref(sink));
  if (make_rows) make_rows(sink);
}

void print_table(std::ostream& out, const Table& table, TableFormat format) {
  constexpr std::array kPrinters{print_aligned, print_markdown, print_csv, print_json_rows<false>,
                                 print_json_rows<true>};
  kPrinters.at(static_cast<std::size_t>(format))(out, table);
}

std::string render(const Table& table, TableFormat format) {
  std::ostringstream text;
  print_table(text, table, format);
  return text.str();
}

std::string markdown_text(const std::string& text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (std::string_view("\\`*_[]|~$").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return fill_placeholders(escaped, {{"<", "&lt;"}, {"&", "&amp;"}});
}

}  // namespace ahc
