#include "tune/space.hpp"

#include <algorithm>

#include "support/format.hpp"
#include "support/parameter_key.hpp"

namespace ahc {
namespace {

struct Declaration {
  SearchRange range;
  std::optional<std::string> preset;  // a repeated key has several, which only leaving it unset keeps
};
using Declarations = std::map<std::string, Declaration>;

SearchRange whole_range(const Parameter& declared) {
  if (declared.type == Parameter::Type::kChoice) return {.choices = declared.choices};
  const bool is_log = declared.scale == Scale::kLog;
  if (declared.type == Parameter::Type::kInteger) {
    return {SearchRange::Kind::kInteger, is_log ? std::max(declared.low, 1.0) : declared.low, declared.high, is_log};
  }
  constexpr double kSpanFromZero = 1000;
  const double low = is_log && declared.low <= 0 ? declared.high / kSpanFromZero : declared.low;
  return {SearchRange::Kind::kReal, low, declared.high, is_log};
}

bool can_be_sampled(const SearchRange& range) {
  return range.kind != SearchRange::Kind::kInteger || are_exact_bounds(range.low, range.high);
}

Declarations declarations_by_key(const std::vector<Parameter>& parameters) {
  Declarations declarations;
  for (const Parameter& parameter : parameters) {
    Declaration& declaration = declarations[parameter.key] = {whole_range(parameter), std::nullopt};
    if (parameter.repeats.empty()) declaration.preset = parameter.text_of(parameter.preset);
  }
  return declarations;
}

KeyValues wanted_ranges(const SpaceSources& sources, const Declarations& declarations) {
  if (!sources.requested.empty()) return sources.requested;
  // A configured space of which nothing is declared is meant for another strategy.
  const auto is_declared = [&](const auto& entry) { return declarations.contains(entry.first); };
  if (!sources.declared || std::ranges::any_of(sources.configured, is_declared)) return sources.configured;
  KeyValues all;
  for (const Parameter& parameter : *sources.declared) {
    if (parameter.is_tuned && can_be_sampled(whole_range(parameter))) all[parameter.key] = "";
  }
  return all;
}

void check_declared_value(const std::vector<Parameter>& declared, const std::string& key, const std::string& value) {
  check_parameters(declared, parameters_as_settings({{key, value}}));
}

// The declaration decides between whole and real numbers, so that 1..10 suits a real parameter too.
SearchRange narrowed_range(const std::vector<Parameter>& declared, const SearchRange& whole, const std::string& key,
                           const std::string& text) {
  SearchRange range = parse_search_range(key, text);
  for (const std::string& choice : range.choices) check_declared_value(declared, key, choice);
  if (range.kind == SearchRange::Kind::kChoice) return range;
  if (whole.kind == SearchRange::Kind::kChoice) throw InputError(key + " is a choice. Write its values as a,b,c");
  for (const double end : {range.low, range.high}) check_declared_value(declared, key, fmt::format("{}", end));
  range.kind = whole.kind;
  return range;
}

}  // namespace

SearchSpace make_search_space(const SpaceSources& sources) {
  const Declarations declarations = declarations_by_key(sources.declared.value_or(std::vector<Parameter>{}));
  SearchSpace space;
  for (const auto& [key, text] : wanted_ranges(sources, declarations)) {
    if (const auto given = sources.given.find(key); given != sources.given.end()) space.defaults.insert(*given);
    if (!sources.declared) {
      space.ranges[key] = parse_search_range(key, text);
      continue;
    }
    if (!declarations.contains(key)) check_declared_value(*sources.declared, key, text);  // throws, with a suggestion
    const auto& [whole, preset] = declarations.at(key);
    if (text.empty() && !can_be_sampled(whole)) {
      throw InputError(fmt::format("the range of {0} is too wide to tune. Give --space {0}=LOW..HIGH", key));
    }
    space.ranges[key] = text.empty() ? whole : narrowed_range(*sources.declared, whole, key, text);
    if (preset) space.defaults.try_emplace(key, *preset);
  }
  if (!space.ranges.empty()) return space;
  throw InputError(sources.declared
                       ? "this strategy has no parameters to tune"
                       : "the solver declares no parameters. Give --space KEY=LOW..HIGH, or add a table `space` to "
                         "ahc.toml. The solver must read the environment variable AHC_PARAM_<KEY>");
}

}  // namespace ahc
