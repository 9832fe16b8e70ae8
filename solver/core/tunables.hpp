// Makes the fields of a struct parameters. The struct names each field once, in `void declare(Tunables&)`, and the
// value that a field holds then is its default.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>

#include "core/internal/concat.hpp"
#include "core/internal/debug_build.hpp"
#include "core/internal/parameter.hpp"
#include "core/settings.hpp"

namespace ahc {

class Tunables {
 public:
  // Each declared field takes the value that `settings` has for it, if any.
  explicit Tunables(Settings settings = {}) : settings_(std::move(settings)) {}

  // Declares the fields of each part that has any.
  template <class... Parts>
  Tunables& of(Parts&... parts) {
    [[maybe_unused]] const auto declare = [this](auto& part) {
      if constexpr (requires { part.declare(*this); }) part.declare(*this);
    };
    (declare(parts), ...);
    return *this;
  }

  // The same with `prefix` before each key, which tells two parts of one kind apart.
  template <class... Parts>
  Tunables& prefixed(const char* prefix, Parts&... parts) {
    const std::string outer = std::exchange(prefix_, concat({prefix_, prefix}));
    of(parts...);
    prefix_ = outer;
    return *this;
  }

  // Names the State of the parts that follow, so that a search can leave untuned what has no effect on it.
  template <class State>
  Tunables& for_state() {
    state_lacks_key_ = !requires(const State& state) { state.key(); };
    return *this;
  }
  bool state_lacks_key() const { return state_lacks_key_; }

  template <std::integral Whole, class Low = int, class High = int>
  Tunables& integer(Whole& field, const char* key, Low low, High high, const char* meaning,
                    Scale scale = Scale::kLinear, RangeKind range_kind = RangeKind::kLimit) {
    using Number = std::conditional_t<std::same_as<Whole, bool>, int, Whole>;
    field = value_of<Number>(key, field, nearest_number<Number>(low), nearest_number<Number>(high), meaning, scale,
                             range_kind);
    return *this;
  }

  template <std::floating_point Real, class Low = double, class High = double>
  Tunables& real(Real& field, const char* key, Low low, High high, const char* meaning, Scale scale = Scale::kLinear,
                 RangeKind range_kind = RangeKind::kLimit) {
    field = static_cast<Real>(value_of<double>(key, field, nearest_number<double>(low), nearest_number<double>(high),
                                               meaning, scale, range_kind));
    return *this;
  }

  // For an enum or a bool. `names` are in the order of its values, from 0.
  template <class Enum>
  Tunables& choice(Enum& field, const char* key, std::initializer_list<const char*> names, const char* meaning) {
    field = static_cast<Enum>(choice_of(key, static_cast<std::size_t>(field), names, meaning));
    return *this;
  }

  // Marks the field just declared as a switch or a limit, which `ahc tune` searches only if it is named.
  void untuned() {
    precondition(!declared_.empty(), "untuned() follows a declaration");
    declared_.back().is_tuned = false;
  }

  // Declares a number that is no field.
  template <class Number>
  [[gnu::cold]] Number value_of(const char* key, Number preset, Number low, Number high, const char* meaning,
                                Scale scale, RangeKind range_kind) {
    Parameter& number =
        add_parameter(std::integral<Number> ? Parameter::Type::kInteger : Parameter::Type::kReal, key, meaning);
    append(number.preset, {number_to_string(preset)});
    append(number.low, {number_to_string(low)});
    append(number.high, {number_to_string(high)});
    number.scale = scale;
    number.range_kind = range_kind;
    const auto written = settings_.text(setting::of_parameter(number.key));
    if (!written) return preset;
    if (std::string_view(*written) == setting::kPending)
      throw_input_error({"parameter ", number.key, " is read before ahc::feature has all the features of its formula"});
    number.check(*written);
    if constexpr (std::integral<Number>) {
      if (const auto whole = parse_integer<Number>(*written)) return *whole;
      throw_input_error({"parameter ", number.key, " has a type that cannot hold ", *written});
    } else {
      return parse_real(*written).value_or(preset);  // check() has parsed it
    }
  }

  // Declares a choice that is no field. Its value is a position in `names`.
  [[gnu::cold]] std::size_t choice_of(const char* key, std::size_t preset, const auto& names, const char* meaning) {
    precondition(preset < names.size(), "the default of a choice has a name");
    Parameter& choice = add_parameter(Parameter::Type::kChoice, key, meaning);
    for (const auto& name : names) {
      if (choice.choices.size() == preset) append(choice.preset, {name});
      append(choice.choices.emplace_back(), {name});
    }
    const auto written = settings_.text(setting::of_parameter(choice.key));
    return written ? position_of(choice.key, *written, choice.choices) : preset;
  }

  [[gnu::cold]] Tunables& add_declared(const Parameters& others) {
    for (const Parameter& other : others) declared_.push_back(other);
    return *this;
  }

  const Parameters& declared() const { return declared_; }
  const Settings& settings() const { return settings_; }
  void read_settings_again() { settings_ = Settings::of_this_process(); }

 private:
  [[gnu::cold]] Parameter& add_parameter(Parameter::Type type, const char* key, const char* meaning) {
    Parameter& added = declared_.emplace_back();
    added.type = type;
    append(added.key, {prefix_, key});
    append(added.meaning, {meaning});
    return added;
  }

  Settings settings_;
  Parameters declared_;
  std::string prefix_;
  bool state_lacks_key_ = false;
};

}  // namespace ahc
