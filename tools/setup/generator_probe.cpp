#include "setup/generator_probe.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "problems/external/input_source.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

// Of each option that takes a value: `--N <N>`, `-p, --problem <PROBLEM>`, `-N <N>`, or `--fix-n <N>`, whose key is N.
KeyValues options_in_help(const std::string& help) {
  static const RE2 kOption(R"((?m)^ +(?:-\w(?: \S+)?, )?(--?)(\w[\w-]*)[ =]<?([^\s>]+))");
  KeyValues options;
  re2::StringPiece rest(help);
  for (std::string dashes, name, value; RE2::FindAndConsume(&rest, kOption, &dashes, &name, &value);) {
    constexpr std::string_view kPrefix = "fix-";
    const std::string key = name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name;
    options[key != name && boost::iequals(key, value) ? value : key] = dashes + name;
  }
  return options;
}

// From "the values of W, K, C in the generated input can be fixed to ...". A value of 0 then stands for "not fixed".
std::vector<std::string> positional_settings_in(std::string readme) {
  static const RE2 kMarkup(R"(<[^>]*>|[$`*])");
  static const RE2 kSentence(R"(values? of ([\w ,]{1,60}?) in the generated inputs? can be fixed)");
  static const RE2 kName(R"((\w+))");
  RE2::GlobalReplace(&readme, kMarkup, "");
  std::string list;
  if (!RE2::PartialMatch(readme, kSentence, &list)) return {};
  std::vector<std::string> names;
  re2::StringPiece rest(list);
  for (std::string name; RE2::FindAndConsume(&rest, kName, &name);) {
    if (name != "and") names.push_back(name);
  }
  return names;
}

std::string placeholders_for(const std::vector<std::string>& keys) {
  std::string words;
  for (const std::string& key : keys) words += " {" + key + "}";
  return words;
}

class GeneratorProbe {
 public:
  explicit GeneratorProbe(const OfficialTools& official)
      : official_(official),
        program_(official.program("gen").value()),
        options_(options_in_help(official.help("gen"))) {}

  // Tries each way to pass the settings. Returns the first failure if none works.
  std::optional<std::string> find_command(ProblemConfig& config) const {
    for (const auto& [key, spelling] : options_) {
      if (spelling != "--" + key) config.tools.generator_options[key] = spelling;
    }
    const std::vector<std::string> commands = candidates(config.settings);
    std::optional<std::string> first_failure;
    for (const std::string& command : commands) {
      config.tools.generator = command;
      const auto failure = failure_of(config);
      if (!failure) return std::nullopt;
      if (!first_failure) first_failure = failure;
    }
    config.tools.generator = commands.front();
    return first_failure;
  }

  // The README's settings are at the end of the command, or of each seed's line. A place counts only if the generator
  // refuses a word there that is no number.
  bool find_positional_settings(ProblemConfig& config) const {
    const std::vector<std::string> keys = positional_settings_in(official_.readme());
    if (keys.empty() || !options_.empty()) return false;
    for (const bool is_on_seed_line : {false, true}) {
      ProblemConfig trial = config;
      trial.tools.generator = program_ + " {seeds}" + (is_on_seed_line ? "" : placeholders_for(keys));
      if (is_on_seed_line) trial.tools.seed_line = "{seed}" + placeholders_for(keys);
      for (const std::string& key : keys) trial.settings.try_emplace(key, "0");
      ProblemConfig spoiled = trial;
      spoiled.settings[keys.back()] = "none";
      if (failure_of(trial) || !failure_of(spoiled)) continue;
      config = trial;
      return true;
    }
    return false;
  }

  bool works_with(const KeyValues& settings) const {
    ProblemConfig trial;
    trial.settings = settings;
    return find_positional_settings(trial) || !find_command(trial);
  }

 private:
  std::vector<std::string> candidates(const KeyValues& settings) const {
    std::vector<std::string> operands;
    for (const auto& [key, value] : settings) {
      if (!options_.contains(key)) operands.push_back(key);
    }
    std::vector<std::string> commands{program_ + " {seeds}", program_ + " < {seeds}"};
    if (operands.empty()) return commands;
    // With no list of options to go by, a key may still be an option. A generator may also skip an operand in silence.
    const std::string words = placeholders_for(operands);
    commands.insert(commands.begin() + (options_.empty() ? 1 : 0),
                    {program_ + " {seeds}" + words, program_ + words + " {seeds}"});
    return commands;
  }

  std::optional<std::string> failure_of(const ProblemConfig& config) const {
    constexpr Seed kSeed = 0;
    try {
      external::InputSource(config.tools, config.settings, official_.workspace()).call_generator({&kSeed, 1});
      return std::nullopt;
    } catch (const InputError& error) {
      return error.what();
    }
  }

  const OfficialTools& official_;
  std::string program_;
  KeyValues options_;
};

}  // namespace

std::optional<Doubt> learn_generator(const OfficialTools& official, ProblemConfig& config) {
  const GeneratorProbe probe(official);
  if (probe.find_positional_settings(config)) return std::nullopt;
  const std::optional<std::string> failure = probe.find_command(config);
  if (!failure) return std::nullopt;
  if (probe.works_with({})) throw InputError({"--set"}, *failure);
  if (probe.works_with({{"problem", "A"}})) {
    if (config.settings.contains("problem")) throw InputError({"--set"}, *failure);
    throw InputError(*failure +
                     "\nThese tools serve several problems. Add the problem's letter, as in: --set problem=A");
  }
  return Doubt{.key = "generator", .text = *failure};
}

std::vector<std::string> setting_names(const OfficialTools& official, const ProblemConfig& config) {
  KeyValues keys = options_in_help(official.help("gen"));
  keys.insert(config.settings.begin(), config.settings.end());
  keys.erase("dir");
  std::vector<std::string> names;
  for (const auto& entry : keys) names.push_back(entry.first);
  return names;
}

}  // namespace ahc
