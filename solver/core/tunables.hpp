// Makes the fields of a struct parameters. The struct names each field once, in `void declare(Tunables&)`, and the
// value that a field holds then is its default.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/concat.hpp"
#include "core/parameter.hpp"
#include "core/registry.hpp"
#include "core/settings.hpp"

namespace ahc {

class Tunables {
 public:
  // Each declared field takes the value that `settings` has for it, if any.
  explicit Tunables(Settings settings = {}) : settings_(std::move(settings)) {}

  // Declares the fields of each part that has any.
  template <class... Parts>
  Tunables& of(Parts&... parts) {
    const auto declare = [this](auto& part) {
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
  [[gnu::cold]] Tunables& integer(Whole& field, const char* key, Low low, High high, const char* meaning,
                                  Scale scale = Scale::kLinear, RangeKind range_kind = RangeKind::kLimit) {
    using Number = std::conditional_t<std::same_as<Whole, bool>, int, Whole>;
    field = registry_.read(
        NumberParameter<Number>(concat({prefix_, key}), field, low, high, meaning, scale, range_kind), settings_);
    return *this;
  }

  template <std::floating_point Real, class Low = double, class High = double>
  [[gnu::cold]] Tunables& real(Real& field, const char* key, Low low, High high, const char* meaning,
                               Scale scale = Scale::kLinear, RangeKind range_kind = RangeKind::kLimit) {
    field = static_cast<Real>(
        registry_.read(RealParameter(concat({prefix_, key}), field, low, high, meaning, scale, range_kind), settings_));
    return *this;
  }

  // For an enum or a bool. `names` are in the order of its values, from 0.
  template <class Enum>
  Tunables& choice(Enum& field, const char* key, std::initializer_list<const char*> names, const char* meaning) {
    field = static_cast<Enum>(add_choice(static_cast<std::size_t>(field), key, names, meaning));
    return *this;
  }

  // Marks the field just declared as a switch or a limit, which `ahc tune` searches only if it is named.
  void untuned() { registry_.latest().is_tuned = false; }

  const std::vector<Parameter>& declared() const { return registry_.declared(); }

 private:
  [[gnu::cold]] std::size_t add_choice(std::size_t preset, const char* key, std::initializer_list<const char*> names,
                                       const char* meaning) {
    Parameter choice{Parameter::Type::kChoice, concat({prefix_, key}), meaning, static_cast<double>(preset)};
    for (const char* name : names) choice.choices.emplace_back(name);
    registry_.declare(choice);
    return static_cast<std::size_t>(choice.number_in(settings_));
  }

  Settings settings_;
  ParameterRegistry registry_;
  std::string prefix_;
  bool state_lacks_key_ = false;
};

}  // namespace ahc
