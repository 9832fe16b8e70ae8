// Names each number on the first line of a contest's inputs: after its column in the table of `gen -v`, or after the
// setting that fixes it, or else by its place, as x1, x2 and so on.
#include "core/tokenizer.hpp"
#include "problems/external/external_problem.hpp"
#include "problems/external/input_source.hpp"
#include "setup/official_tools.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

// Every line is one word of the same length. A short row can be told from a number only by the rows below it.
bool is_bare_grid(const Text& input) {
  constexpr std::size_t kShortestSide = 3;
  Tokenizer tokens(input);
  std::size_t height = 0;
  std::size_t width = 0;
  for (auto words = tokens.next_line(2); !words.empty(); words = tokens.next_line(2)) {
    if (height++ == 0) width = words.front().text.size();
    if (words.size() > 1 || words.front().text.size() != width) return false;
  }
  return height >= kShortestSide && width >= kShortestSide;
}

// Seed 0 is often the statement's example, which no setting changes.
constexpr std::array<Seed, 5> kSampleSeeds{1, 2, 3, 4, 5};

// One word of each sample.
using ProbeColumn = std::vector<std::string>;

// As many as the shortest row has.
std::vector<ProbeColumn> columns_of(const std::vector<std::vector<std::string>>& rows) {
  if (rows.empty()) return {};
  std::vector<ProbeColumn> columns(std::ranges::min(rows, {}, &std::vector<std::string>::size).size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t index = 0; index < columns.size(); ++index) columns[index].push_back(row[index]);
  }
  return columns;
}

// A line of varying length, or a long one, is a list. Only its first word is sure to be there in every input.
std::vector<ProbeColumn> first_line_columns(const std::vector<std::string>& inputs) {
  constexpr std::size_t kMostFeatures = 16;
  std::vector<std::vector<std::string>> rows;
  bool is_list = false;
  for (const std::string& input : inputs) {
    const Text text{"an input", input};
    rows.emplace_back();
    for (const Token& token : Tokenizer(text).next_line(kMostFeatures + 1)) rows.back().emplace_back(token.text);
    is_list |= rows.back().size() > kMostFeatures || rows.back().size() != rows.front().size();
  }
  std::vector<ProbeColumn> columns = columns_of(rows);
  if (is_list && !columns.empty()) columns.resize(1);
  return columns;
}

bool is_same_number(const std::string& first, const std::string& second) {
  return !external::is_row_of_digits(first) && parse_real(first) && parse_real(first) == parse_real(second);
}

// Empty if the call fails.
auto unless_it_fails(auto call) -> decltype(call()) {
  try {
    return call();
  } catch (const InputError&) {
    return {};
  }
}

// Whether the number at `place` varies without the setting, and stays at the value that the setting is given.
bool is_fixed_by(const std::string& key, std::size_t place, const ProbeColumn& usual, ProblemConfig config,
                 const fs::path& workspace) {
  // A value that is meant for another setting can make a generator search for ever.
  constexpr Limits kBrief{.seconds = 2, .memory_mib = 1024};
  const auto is_the_value = [&](const std::string& word) { return is_same_number(word, usual.back()); };
  if (std::ranges::all_of(usual, is_the_value)) return false;
  config.settings[key] = usual.back();
  const external::InputSource source(config.tools, config.settings, workspace, kBrief);
  const auto columns = first_line_columns(unless_it_fails([&] { return source.call_generator(kSampleSeeds).inputs; }));
  return place < columns.size() && std::ranges::all_of(columns[place], is_the_value);
}

// Empty for a number that the generator does not name. If its table has other numbers too, they become features.
std::vector<std::string> names_from_generator(const OfficialTools& official, ProblemConfig& config,
                                              const std::vector<ProbeColumn>& columns) {
  std::vector<std::string> names(columns.size());
  const auto give_to_first_that_fits = [&](const std::string& name, const auto& fits) {
    for (std::size_t place = 0; place < names.size() && std::ranges::count(names, name) == 0; ++place) {
      if (names[place].empty() && fits(place)) names[place] = name;
    }
  };
  const external::InputSource source(config.tools, config.settings, official.workspace);
  const std::vector<Features> table = unless_it_fails([&] { return source.table_of(kSampleSeeds, "-v"); });
  for (const std::string& name : table.empty() ? std::set<std::string>() : keys_of(table.front())) {
    const auto cells = mapped(table, [&](Features row) { return real_to_string(row[name]); });
    give_to_first_that_fits(
        name, [&](std::size_t place) { return std::ranges::equal(cells, columns[place], is_same_number); });
    if (std::ranges::count(names, name) == 0) config.tools.generator_table = "-v";
  }
  KeyValues settings = official.generator_options();
  settings.insert(config.settings.begin(), config.settings.end());
  settings.erase("dir");
  for (const auto& setting : settings) {
    give_to_first_that_fits(setting.first, [&](std::size_t place) {
      return is_fixed_by(setting.first, place, columns[place], config, official.workspace);
    });
  }
  return names;
}

}  // namespace

std::string learn_features(const OfficialTools& official, ProblemConfig& config) {
  const external::InputSource source(config.tools, config.settings, official.workspace);
  std::vector<Seed> seeds = source.listed_seeds().value_or(std::vector(kSampleSeeds.begin(), kSampleSeeds.end()));
  if (seeds.empty()) throw InputError({*config.tools.inputs}, "the folder has no inputs named like 0000.txt");
  seeds.resize(std::min(seeds.size(), kSampleSeeds.size()));
  std::vector<std::string> inputs;
  source.generate(seeds, [&](Seed, std::string input) { inputs.push_back(std::move(input)); });
  std::vector<std::string>& names = config.tools.features;
  const auto is_grid = [](const std::string& input) { return is_bare_grid({"an input", input}); };
  if (!names.empty() || std::ranges::all_of(inputs, is_grid)) return inputs.front();

  const std::vector<ProbeColumn> columns = first_line_columns(inputs);
  if (config.tools.generator) names = names_from_generator(official, config, columns);
  names.resize(columns.size());
  for (std::size_t place = 0; place < names.size(); ++place) {
    const bool is_number = std::ranges::equal(columns[place], columns[place], is_same_number);
    if (names[place].empty()) names[place] = is_number ? fmt::format("x{}", place + 1) : external::kSkippedFeature;
  }
  while (!names.empty() && names.back() == external::kSkippedFeature) names.pop_back();
  return inputs.front();
}

}  // namespace ahc
