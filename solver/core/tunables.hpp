// Makes the fields of a struct parameters. The struct names each field once, in `void declare(Tunables&)`, and the
// value that a field holds then is its default.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "core/parameter.hpp"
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

  [[gnu::cold]] Tunables& integer(int& field, const char* key, int low, int high, const char* meaning,
                                  Scale scale = Scale::kLinear) {
    field = static_cast<int>(add(IntegerParameter{key, field, low, high, meaning, scale}));
    return *this;
  }

  [[gnu::cold]] Tunables& real(double& field, const char* key, double low, double high, const char* meaning,
                               Scale scale = Scale::kLinear) {
    field = add(RealParameter{key, field, low, high, meaning, scale});
    return *this;
  }

  // For an enum or a bool. `names` are in the order of its values, from 0.
  template <class Enum>
  Tunables& choice(Enum& field, const char* key, std::initializer_list<const char*> names, const char* meaning) {
    field = static_cast<Enum>(add_choice(static_cast<std::size_t>(field), key, names, meaning));
    return *this;
  }

  // Marks the field just declared as a switch or a limit, which `ahc tune` searches only if it is named.
  void untuned() { declared_.back().is_tuned = false; }

  const std::vector<Parameter>& declared() const { return declared_; }

 private:
  [[gnu::cold]] std::size_t add_choice(std::size_t preset, const char* key, std::initializer_list<const char*> names,
                                       const char* meaning) {
    return static_cast<std::size_t>(
        add(ChoiceParameter{key, names.begin()[preset], {names.begin(), names.end()}, meaning}));
  }

  [[gnu::cold]] double add(const Parameter& parameter) {
    declared_.push_back(parameter);
    return parameter.number_in(settings_);
  }

  Settings settings_;
  std::vector<Parameter> declared_;
};

}  // namespace ahc
