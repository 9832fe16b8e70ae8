#include "tune/space.hpp"

#include <set>

#include "config/config.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

// A logarithmic range cannot be widened to a default such as 0.
SearchRange whole_range(const Parameter& declared) {
  if (declared.type == Parameter::Type::kChoice) return {.choices = {declared.choices.begin(), declared.choices.end()}};
  const auto number = [&](const std::string& text) { return static_cast<double>(declared.number(text)); };
  const bool is_log = declared.scale == Scale::kLog;
  const double low = number(is_log && number(declared.preset) <= 0 ? declared.low : declared.lowest());
  const double high = number(declared.highest());
  if (declared.type == Parameter::Type::kInteger)
    return {SearchRange::Kind::kInteger, is_log ? std::max(low, 1.0) : low, high, is_log};
  constexpr double kSpanFromZero = 1000;
  return {SearchRange::Kind::kReal, is_log && low <= 0 ? high / kSpanFromZero : low, high, is_log};
}

bool can_be_sampled(const SearchRange& range) {
  return range.kind != SearchRange::Kind::kInteger || are_exact_bounds(range.low, range.high);
}

// One value sets every declaration of a key, so the first one's range is tuned only if it suits them all.
bool is_tuned_unasked(const Parameter& first, const Parameters& declared) {
  const auto allows_it = [&](const Parameter& other) {
    if (other.key != first.key) return true;
    return other.is_tuned && other.type == first.type && other.choices == first.choices &&
           (first.type == Parameter::Type::kChoice ||
            (other.allows_number(first.lowest()) && other.allows_number(first.highest())));
  };
  return std::ranges::all_of(declared, allows_it) && can_be_sampled(whole_range(first));
}

KeyValues wanted_ranges(const SpaceSources& sources) {
  if (!sources.requested.empty()) return sources.requested;
  // A configured space of which nothing is declared is meant for another strategy.
  const auto is_configured = [&](const Parameter& parameter) { return sources.configured.contains(parameter.key); };
  if (!sources.declared || std::ranges::any_of(*sources.declared, is_configured)) return sources.configured;
  KeyValues all;
  for (std::set<std::string> keys; const Parameter& parameter : *sources.declared) {
    if (keys.insert(parameter.key).second && is_tuned_unasked(parameter, *sources.declared)) all[parameter.key] = "";
  }
  return all;
}

// The declaration decides between whole and real numbers, so that 1..10 suits a real parameter too.
SearchRange narrowed_range(const Parameters& declared, const SearchRange& whole, const std::string& key,
                           const std::string& text) {
  SearchRange range = parse_search_range(key, text);
  for (const std::string& choice : range.choices) check_parameters(declared, {{key, choice}});
  if (range.kind == SearchRange::Kind::kChoice) return range;
  if (whole.kind == SearchRange::Kind::kChoice) throw InputError(key + " is a choice. Write its values as a,b,c");
  for (const double end : {range.low, range.high}) check_parameters(declared, {{key, fmt::format("{}", end)}});
  range.kind = whole.kind;
  return range;
}

std::optional<double> fixed_number(const SpaceSources& sources, const std::string& key) {
  if (sources.given.contains(key)) return parse_real(sources.given.at(key));
  const auto declared =
      first_where(sources.declared.value_or(Parameters()), [&](const Parameter& one) { return one.key == key; });
  return declared ? parse_real(declared->preset) : std::nullopt;
}

// Returns whether some of the range is left.
bool keep_beyond(SearchRange& range, double bound, bool is_below) {
  const bool is_whole = range.kind == SearchRange::Kind::kInteger;
  if (is_below) range.high = std::min(range.high, is_whole ? std::floor(bound) : bound);
  if (!is_below) range.low = std::max(range.low, is_whole ? std::ceil(bound) : bound);
  return range.low < range.high;
}

// A fixed number in the list narrows the ranges. A list of ahc.toml may also name another strategy's parameters.
void add_order(SearchSpace& space, const SpaceSources& sources, const std::string& list) {
  const auto is_tuned_number = [&](const std::string& key) {
    return space.ranges.contains(key) && space.ranges.at(key).kind != SearchRange::Kind::kChoice;
  };
  const auto named = mapped(split_at(list, ','), [](const std::string& key) { return std::string(trimmed(key)); });
  const std::vector<std::string> keys = filtered(named, is_tuned_number);
  for (const std::string& key : named) {
    if (named.size() > 1 && is_tuned_number(key)) continue;
    const std::optional<double> bound = space.ranges.contains(key) ? std::nullopt : fixed_number(sources, key);
    if (named.size() < 2 || (!bound && !sources.requested_order.empty()))
      throw InputError("the order " + quote(list) + " must list two or more numbers, from low to high, as in cold,hot");
    if (!bound) continue;
    for (const std::string& other : keys) {
      if (!keep_beyond(space.ranges.at(other), *bound, std::ranges::find(named, other) < std::ranges::find(named, key)))
        throw InputError(fmt::format("the order {} leaves no range for {}", quote(list), other));
    }
  }
  for (std::size_t index = keys.size(); index-- > 1;) {
    const auto& [lower, upper] = space.order.emplace_back(keys[index - 1], keys[index]);
    if (space.ranges.at(lower).low >= space.ranges.at(upper).high)
      throw InputError(fmt::format("the range of {} has no value below that of {}", lower, upper));
  }
}

}  // namespace

SearchSpace make_search_space(const SpaceSources& sources) {
  SearchSpace space;
  for (const auto& [key, text] : wanted_ranges(sources)) {
    if (const auto given = sources.given.find(key); given != sources.given.end()) space.defaults.insert(*given);
    if (!sources.declared) {
      space.ranges[key] = parse_search_range(key, text);
      continue;
    }
    const auto first = std::ranges::find(*sources.declared, key, &Parameter::key);
    if (first == sources.declared->end()) check_parameters(*sources.declared, {{key, text}});  // throws
    const SearchRange whole = whole_range(*first);
    if (text.empty() && !can_be_sampled(whole)) {
      throw InputError(fmt::format("the range of {0} is too wide to tune. Give --space {0}=LOW..HIGH", key));
    }
    space.ranges[key] = text.empty() ? whole : narrowed_range(*sources.declared, whole, key, text);
    // A repeated key has several defaults, which only leaving it unset keeps.
    if (std::ranges::count(*sources.declared, key, &Parameter::key) == 1)
      space.defaults.try_emplace(key, first->preset);
  }
  for (const std::string& list : sources.requested_order.empty() ? sources.configured_order : sources.requested_order)
    add_order(space, sources, list);
  if (!space.ranges.empty()) return space;
  throw InputError(sources.declared
                       ? "this strategy has no parameters to tune"
                       : "the solver declares no parameters. Give --space KEY=LOW..HIGH, or add a table `space` to "
                         "ahc.toml. The solver must read the environment variable AHC_PARAM_<KEY>");
}

}  // namespace ahc
