#include "setup/feature_probe.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "core/tokenizer.hpp"
#include "problems/external/features.hpp"
#include "problems/external/input_source.hpp"
#include "setup/generator_probe.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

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

std::vector<ProbeColumn> comma_separated_columns(const std::string& text) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return columns_of(rows);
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
  return parse_real(first) && parse_real(first) == parse_real(second);
}

class FeatureNamer {
 public:
  FeatureNamer(const OfficialTools& official, const ProblemConfig& config, const std::vector<std::string>& samples)
      : official_(official), config_(config), columns_(first_line_columns(samples)), names_(columns_.size()) {}

  void take_table() {
    for (ProbeColumn& cells : comma_separated_columns(generated(config_.settings, {"-v"}).said.output)) {
      const std::string title = cells.front();
      cells.erase(cells.begin());
      if (title == "file" || title == "seed") continue;
      give(title, [&](std::size_t place) { return std::ranges::equal(cells, columns_[place], is_same_number); });
    }
  }

  // A setting names the number that varies without it, and stays at the value that it is given.
  void take_setting(const std::string& key) {
    give(key, [&](std::size_t place) {
      const std::string& value = columns_[place].back();
      const auto is_fixed = [&](const ProbeColumn& column) {
        return std::ranges::all_of(column, [&](const std::string& word) { return is_same_number(word, value); });
      };
      if (is_fixed(columns_[place])) return false;
      KeyValues settings = config_.settings;
      settings[key] = value;
      const std::vector<ProbeColumn> columns = first_line_columns(generated(settings).inputs);
      return place < columns.size() && is_fixed(columns[place]);
    });
  }

  std::vector<std::string> names() && {
    for (std::size_t place = 0; place < names_.size(); ++place) {
      if (!names_[place].empty()) continue;
      const bool is_number = std::ranges::equal(columns_[place], columns_[place], is_same_number);
      names_[place] = is_number ? fmt::format("x{}", place + 1) : external::kSkippedFeature;
    }
    while (!names_.empty() && names_.back() == external::kSkippedFeature) names_.pop_back();
    return std::move(names_);
  }

 private:
  // To the first place without a name that `fits`.
  template <class Fits>
  void give(const std::string& name, Fits fits) {
    for (std::size_t place = 0; place < names_.size() && std::ranges::count(names_, name) == 0; ++place) {
      if (names_[place].empty() && fits(place)) names_[place] = name;
    }
  }

  // Empty if the call fails. A value that is meant for another setting can make a generator search for ever.
  external::InputSource::Generated generated(const KeyValues& settings,
                                             const std::vector<std::string>& more = {}) const {
    constexpr Limits kBrief{.seconds = 2, .memory_mib = 1024};
    try {
      return external::InputSource(config_.tools, settings, official_.workspace(),
                                   more.empty() ? kBrief : external::kToolLimits)
          .call_generator(kSampleSeeds, more);
    } catch (const InputError&) {
      return {};
    }
  }

  const OfficialTools& official_;
  const ProblemConfig& config_;
  std::vector<ProbeColumn> columns_;
  std::vector<std::string> names_;
};

}  // namespace

std::vector<std::string> sample_inputs(const ProblemConfig& config, const fs::path& workspace) {
  const external::InputSource source(config.tools, config.settings, workspace);
  std::vector<Seed> seeds = source.listed_seeds().value_or(std::vector(kSampleSeeds.begin(), kSampleSeeds.end()));
  if (seeds.empty()) throw InputError({*config.tools.inputs}, "the folder has no inputs named like 0000.txt");
  seeds.resize(std::min(seeds.size(), kSampleSeeds.size()));
  std::vector<std::string> inputs;
  source.generate(seeds, [&](Seed, std::string input) { inputs.push_back(std::move(input)); });
  return inputs;
}

std::vector<std::string> name_features(const OfficialTools& official, const ProblemConfig& config,
                                       const std::vector<std::string>& samples) {
  FeatureNamer namer(official, config, samples);
  if (config.tools.generator) {
    namer.take_table();
    for (const std::string& key : setting_names(official, config)) namer.take_setting(key);
  }
  return std::move(namer).names();
}

}  // namespace ahc
