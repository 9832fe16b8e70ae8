// Learns how a contest's generator is called, from its --help, its README and trial calls.
#include <re2/re2.h>

#include "problems/external/input_source.hpp"
#include "setup/official_tools.hpp"

namespace ahc {
namespace {

// AHC014's README has "the values of N and M in the generated input can be fixed". A value of 0 stands for "not fixed".
std::vector<std::string> positional_settings_in(std::string readme) {
  static const RE2 kMarkup(R"(<[^>]*>|[$`*])");
  static const RE2 kSentence(R"(values? of ([\w ,]{1,60}?) in the generated inputs? can be fixed)");
  RE2::GlobalReplace(&readme, kMarkup, "");
  std::string list;
  if (!RE2::PartialMatch(readme, kSentence, &list)) return {};
  const auto is_name = [](const std::string& word) { return !word.empty() && word != "and"; };
  return filtered(split_at(fill_placeholders(list, {{",", " "}}), ' '), is_name);
}

std::string placeholders_for(const std::vector<std::string>& keys) {
  std::string words;
  for (const std::string& key : keys) words += " {" + key + "}";
  return words;
}

std::optional<std::string> failure_of(const OfficialTools& official, const ProblemConfig& config) {
  constexpr Seed kSeed = 0;
  try {
    external::InputSource(config.tools, config.settings, official.workspace).call_generator({&kSeed, 1});
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

// The README's settings are at the end of the command, or of each seed's line. A place counts only if the generator
// refuses a word there that is no number.
bool find_positional_settings(const OfficialTools& official, ProblemConfig& config) {
  const std::vector<std::string> keys = positional_settings_in(official.readme());
  if (keys.empty()) return false;
  for (const bool is_on_seed_line : {false, true}) {
    ProblemConfig trial = config;
    trial.tools.generator =
        official.program("gen").value() + " {seeds}" + (is_on_seed_line ? "" : placeholders_for(keys));
    if (is_on_seed_line) trial.tools.seed_line = "{seed}" + placeholders_for(keys);
    for (const std::string& key : keys) trial.settings.try_emplace(key, "0");
    ProblemConfig spoiled = trial;
    spoiled.settings[keys.back()] = "none";
    if (failure_of(official, trial) || !failure_of(official, spoiled)) continue;
    config = trial;
    return true;
  }
  return false;
}

std::vector<std::string> commands_to_try(const std::string& program, const KeyValues& options,
                                         const KeyValues& settings) {
  std::vector<std::string> operands;
  for (const auto& [key, value] : settings) {
    if (!options.contains(key)) operands.push_back(key);
  }
  std::vector<std::string> commands{program + " {seeds}", program + " < {seeds}"};
  if (operands.empty()) return commands;
  // With no list of options to go by, a key may still be an option. A generator may also skip an operand in silence.
  const std::string words = placeholders_for(operands);
  commands.insert(commands.begin() + (options.empty() ? 1 : 0),
                  {program + " {seeds}" + words, program + words + " {seeds}"});
  return commands;
}

// Tries each way to pass the settings. Returns the first failure if none works.
std::optional<std::string> find_command(const OfficialTools& official, ProblemConfig& config) {
  const KeyValues options = official.generator_options();
  if (options.empty() && find_positional_settings(official, config)) return std::nullopt;
  for (const auto& [key, spelling] : options) {
    if (spelling != "--" + key) config.tools.generator_options[key] = spelling;
  }
  const std::vector<std::string> commands = commands_to_try(official.program("gen").value(), options, config.settings);
  std::optional<std::string> first_failure;
  for (const std::string& command : commands) {
    config.tools.generator = command;
    const auto failure = failure_of(official, config);
    if (!failure) return std::nullopt;
    if (!first_failure) first_failure = failure;
  }
  config.tools.generator = commands.front();
  return first_failure;
}

}  // namespace

std::optional<Doubt> learn_generator(const OfficialTools& official, ProblemConfig& config) {
  const std::optional<std::string> failure = find_command(official, config);
  if (!failure) return std::nullopt;
  const auto works_with = [&](const KeyValues& settings) {
    ProblemConfig trial;
    trial.settings = settings;
    return !find_command(official, trial);
  };
  if (works_with({})) throw InputError({"--set"}, *failure);
  if (!works_with({{"problem", "A"}})) return Doubt{.key = "generator", .text = *failure};
  if (config.settings.contains("problem")) throw InputError({"--set"}, *failure);
  throw InputError(*failure + "\nThese tools serve several problems. Add the problem's letter, as in: --set problem=A");
}

}  // namespace ahc
