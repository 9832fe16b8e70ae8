#include "support/csv.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "support/format.hpp"
#include "support/seed_set.hpp"

namespace ahc {
namespace {

constexpr std::size_t kMostCells = kMostSeeds + 1;

// It stops after too many.
std::vector<Token> cells_among(const std::vector<Token>& words) {
  std::vector<Token> cells{{words.front().text.substr(0, 0), words.front().line}};
  bool is_in_quotes = false;
  for (auto [rest, line] : words) {
    for (bool has_comma = true; has_comma && cells.size() <= kMostCells;) {
      const std::string_view piece = rest.substr(0, rest.find(','));
      std::string_view& cell = cells.back().text;
      if (!piece.empty()) cell = {cell.empty() ? piece.begin() : cell.begin(), piece.end()};
      if (cell.starts_with('"')) is_in_quotes ^= std::ranges::count(piece, '"') % 2 == 1;
      has_comma = piece.size() < rest.size();
      rest.remove_prefix(piece.size() + has_comma);
      if (has_comma && !is_in_quotes) cells.push_back({rest.substr(0, 0), line});
    }
  }
  return cells;
}

}  // namespace

std::vector<Token> next_csv_row(Tokenizer& tokens) {
  std::vector<Token> cells;
  while (cells.empty() && !tokens.at_end()) {
    const std::vector<Token> words = tokens.next_line(2 * kMostCells);
    cells = cells_among(words);
    if (words.size() > 2 * kMostCells || cells.size() > kMostCells)
      tokens.fail(words.front(), fmt::format("a line may have at most {} values", kMostSeeds));
    for (auto& [text, line] : cells) {
      if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
    }
    while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
  }
  return cells;
}

std::optional<std::size_t> csv_column(const std::vector<Token>& header, std::string_view title) {
  const auto found = std::ranges::find_if(header, [&](const Token& cell) { return boost::iequals(cell.text, title); });
  return found == header.end() ? std::nullopt : std::optional<std::size_t>(found - header.begin());
}

std::vector<ListedInput> parse_input_table(const Text& text) {
  Tokenizer tokens(text);
  const std::vector<Token> header = next_csv_row(tokens);
  const std::optional<std::size_t> file = csv_column(header, "file");
  const std::optional<std::size_t> seed = csv_column(header, "seed");
  std::vector<ListedInput> inputs;
  for (auto cells = next_csv_row(tokens); !cells.empty(); cells = next_csv_row(tokens)) {
    if (inputs.size() == kMostSeeds) tokens.fail(cells[0], fmt::format("a set may have at most {} seeds", kMostSeeds));
    ListedInput& input = inputs.emplace_back(ListedInput{cells[0].line});
    for (std::size_t column = 0; column < std::min(cells.size(), header.size()); ++column) {
      const Token& cell = cells[column];
      if (column == file) {
        input.file = cell.text;
      } else if (column == seed) {
        if (!cell.text.empty()) input.seed = tokens.integer(cell, "a seed", Seed{0}, ~Seed{0});
      } else if (const auto value = parse_real(cell.text)) {
        input.features[std::string(header[column].text)] = *value;
      }
    }
  }
  if (inputs.empty()) tokens.fail_at_end("a header such as file,seed,N and a line for each case");
  return inputs;
}

}  // namespace ahc
