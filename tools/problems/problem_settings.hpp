// The values given with `--set`. A problem declares its settings as parameters, one by one, so that a later one's
// default may depend on an earlier one's value.
#pragma once

#include <string>

#include "core/registry.hpp"
#include "support/parameter_key.hpp"

namespace ahc {

class ProblemSettings {
 public:
  explicit ProblemSettings(const KeyValues& given) : given_(parameters_as_settings(given)) {}

  template <class Declared>
  auto read(const Declared& parameter) {
    return blaming_set([&] { return registry_.read(parameter, given_); });
  }

  // For a setting that applies only to some inputs; `which` names them. It is 0 for the others.
  template <class Declared>
  auto read_if(bool applies, const char* which, const Declared& parameter) {
    if (!applies && given_.text(setting::of_parameter(parameter.key))) {
      throw InputError({"--set"}, parameter.key + " applies only to " + which);
    }
    const auto value = read(parameter);
    return applies ? value : 0;
  }

  void refuse_the_rest() const {
    blaming_set([&] { check_parameters(registry_.declared(), given_); });
  }

 private:
  template <class Read>
  static auto blaming_set(Read read) -> decltype(read()) {
    try {
      return read();
    } catch (const InputError& error) {
      throw InputError({"--set"}, error.what());
    }
  }

  Settings given_;
  ParameterRegistry registry_;
};

}  // namespace ahc
