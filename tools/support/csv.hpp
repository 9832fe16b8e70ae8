// Comma-separated values, as a script or a spreadsheet saves them, and the contests' table of inputs in that form.
#pragma once

#include "core/tokenizer.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

// The cells of the next line that has any, without the white space and the quotes around them.
// The empty cells at its end are left out. There are none at the end of the text.
std::vector<Token> next_csv_row(Tokenizer& tokens);

std::optional<std::size_t> csv_column(const std::vector<Token>& header, std::string_view title);  // in any case

// A line of the standings' input.csv, or of what `gen -v` prints.
struct ListedInput {
  std::size_t line = 0;
  std::string file{};
  std::optional<Seed> seed{};
  Features features{};  // the numbers in the other columns

  Seed required_seed(const std::string& table) const {
    if (!seed) throw InputError({table, line}, "this case has no seed");
    return *seed;
  }
};

std::vector<ListedInput> parse_input_table(const Text& text);

}  // namespace ahc
