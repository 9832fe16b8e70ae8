// Reading and writing the two files.
#include <re2/re2.h>

#include "interop/standings.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

void read_scoring_rule(Tokenizer& tokens, Standings& standings) {
  constexpr Score kLargestBase = kOfficialScale * kOfficialScale;
  const std::vector<Token> cells = next_csv_row(tokens);
  if (cells.empty()) tokens.fail_at_end("a first line such as max,1000000000");
  try {
    standings.type = kScoreTypeNames.parse(cells[0].text);
  } catch (const InputError& error) {
    tokens.fail(cells[0], error.what());
  }
  if (cells.size() > 1 && !cells[1].text.empty())
    standings.base = tokens.integer(cells[1], "the points for a case", Score{1}, kLargestBase);
}

// A table in pandas may have turned 12 into 12.0.
Score score_in(const Token& cell, const Tokenizer& tokens) {
  const std::string_view digits = cell.text.substr(0, cell.text.size() - (cell.text.ends_with(".0") ? 2 : 0));
  if (const auto score = parse_integer<Score>(digits)) return *score;
  tokens.fail(cell, "expected a score, which is a whole number or -1 for a failure, but found " + quote(cell.text));
}

// AtCoder's page splits at every comma, and shows a name as HTML. A spreadsheet may take it for a formula.
std::string harmless_cell(std::string text) {
  static const RE2 kSpecial(R"(^\s*[-+=@]|[,;"<>&])");
  RE2::GlobalReplace(&text, kSpecial, "_");
  return printable(text);
}

}  // namespace

Standings parse_standings(const Text& inputs, const Text& results) {
  Standings standings{.inputs_file = inputs.name};
  for (ListedInput& input : parse_input_table(inputs)) {
    if (!input.seed && input.file.empty())
      throw InputError({inputs.name, input.line},
                       "this case has no seed. The first line must be like file,seed,N with commas");
    standings.cases.push_back({std::move(input)});
  }
  Tokenizer tokens(results);
  read_scoring_rule(tokens, standings);
  for (auto cells = next_csv_row(tokens); !cells.empty(); cells = next_csv_row(tokens)) {
    if (cells.size() != standings.cases.size() + 1) {
      tokens.fail(cells[0], fmt::format("expected a name and {} scores, one for each case of {}, but found {}",
                                        standings.cases.size(), inputs.name, cells.size() - 1));
    }
    standings.entrants.push_back(fill_placeholders(cells[0].text, {{R"("")", R"(")"}}));
    for (std::size_t column = 1; StandingsCase & one : standings.cases)
      one.scores.push_back(score_in(cells[column++], tokens));
  }
  if (standings.entrants.empty()) tokens.fail_at_end("a line for each entrant");
  return standings;
}

Standings read_standings(const fs::path& path) {
  const fs::path folder = is_standings_file(path) ? path.parent_path() : path;
  const Text inputs = read_file(folder / kStandingsInputs);
  return parse_standings(inputs, read_file(folder / kStandingsResults));
}

std::string inputs_as_csv(const Standings& standings) {
  std::set<std::string> names;
  for (const StandingsCase& one : standings.cases) names.merge(keys_of(one.input.features));
  std::erase_if(names, [](const std::string& name) { return name == "file" || name == "seed"; });
  std::string text = "file,seed";
  for (const std::string& name : names) text += "," + harmless_cell(name);
  for (const StandingsCase& one : standings.cases) {
    const auto& [line, file, seed, features] = one.input;
    text += "\n" + harmless_cell(file) + "," + (seed ? std::to_string(*seed) : "");
    for (const std::string& name : names)
      text += "," + (features.contains(name) ? fmt::format("{}", features.at(name)) : "");
  }
  return text + "\n";
}

std::string results_as_csv(const Standings& standings, const std::string& visualizer) {
  std::string url;  // the page adds ?seed=N to it
  RE2::PartialMatch(visualizer, R"(^(https?://[^\s,;"?#]+))", &url);
  std::string text = fmt::format("{},{},{}", kScoreTypeNames[standings.type], standings.base, url);
  for (std::size_t entrant = 0; entrant < standings.entrants.size(); ++entrant) {
    text += "\n" + harmless_cell(standings.entrants[entrant]);
    for (const StandingsCase& one : standings.cases) text += "," + std::to_string(one.scores[entrant]);
  }
  return text + "\n";
}

}  // namespace ahc
