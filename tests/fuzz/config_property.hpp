// Laws of the readers of settings: ahc.toml, pahcer_config.toml, and the ranges that `ahc tune` searches.
#pragma once

#include <string>
#include <string_view>

#include "config/config.hpp"
#include "config/search_range.hpp"
#include "core/internal/numbers.hpp"
#include "fuzz/property.hpp"
#include "interop/pahcer_config.hpp"

namespace ahc::fuzz {

inline bool check_ahc_toml(const Text& text) {
  const auto config = unless_refused(text.name, [&] { return parse_config(text); });
  if (!config) return false;
  for (const auto& [name, problem] : config->problems) {
    require(name.find('/') == std::string::npos, "a problem's name is safe in a file's");
    require(problem.time_limit.value_or(1) > 0, "a time limit is above 0");
    for (const auto& [key, range] : problem.space) parse_search_range(key, range);
  }
  if (!is_plain(text.content)) return true;
  const Config saved = parse_config(with_bom_and_crlf(text));
  require(saved.problem == config->problem, "line ends do not change the default problem");
  for (const auto& [name, problem] : config->problems) {
    const ProblemConfig& again = saved.problems.at(name);
    require(again.solver == problem.solver && again.parameters == problem.parameters && again.line == problem.line,
            "line ends do not change a problem");
  }
  return true;
}

inline bool check_pahcer_config(const Text& text) {
  const auto config = unless_refused(text.name, [&] { return parse_pahcer_config(text, "."); });
  if (!config) return false;
  require(config->first_seed <= config->last_seed, "there is a seed");
  require(!config->solving_step().words.empty(), "a step has a program");
  require(!has_pahcer_seed(with_pahcer_seed(config->input_pattern(), 7)), "every place for a seed is filled");
  return true;
}

inline bool check_search_range(const std::string& written) {
  const auto range = unless_refused("the range", [&] { return parse_search_range("key", written); });
  if (!range) return false;
  if (range->kind == SearchRange::Kind::kChoice) {
    require(range->choices.size() > 1, "there is a choice to make");
  } else {
    require(range->holds(real_to_string(range->low)) && range->holds(real_to_string(range->high)),
            "a range holds its ends");
  }
  return true;
}

inline bool check_config(std::string_view bytes) {
  const Text text{"settings.toml", std::string(bytes)};
  return any_read({check_ahc_toml(text), check_pahcer_config(text), check_search_range(text.content)});
}

}  // namespace ahc::fuzz
