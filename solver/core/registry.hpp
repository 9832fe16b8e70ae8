// Gathers parameters: those of Tunables, of a problem's settings, and of ahc::param.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/concat.hpp"
#include "core/parameter.hpp"
#include "core/program_parameters.hpp"
#include "core/settings.hpp"

namespace ahc {

class ParameterRegistry {
 public:
  // Declares the parameter, and gives its value: that in `settings`, or else its own default.
  template <class Declared>
  auto read(const Declared& parameter, const Settings& settings) {
    declare(parameter);
    return parameter.value_in(settings);
  }

  [[gnu::cold]] void declare(const Parameter& parameter) {
    for (latest_ = 0; latest_ < declared_.size(); ++latest_) {
      if (declared_[latest_].key == parameter.key) return merge(declared_[latest_], parameter);
    }
    declared_.push_back(parameter);
  }

  // Precondition: there is one.
  Parameter& latest() { return declared_[latest_]; }

  // Each key once, in the order of declaration.
  const std::vector<Parameter>& declared() const { return declared_; }

 private:
  // One value sets both, so the first's range is tuned only if all of it suits the second.
  [[gnu::cold]] static void merge(Parameter& first, const Parameter& second) {
    const bool is_guide = second.range_kind == RangeKind::kGuide;
    const bool holds_low = second.lowest() <= first.lowest() || (is_guide && first.lowest() >= 0);
    const bool holds_high = second.highest() >= first.highest() || is_guide;
    const bool is_alike = first.type == second.type && first.choices == second.choices;
    first.is_tuned &=
        second.is_tuned && is_alike && (first.type == Parameter::Type::kChoice || (holds_low && holds_high));
    first.repeats.push_back(second);
    for (const Parameter& repeat : second.repeats) first.repeats.push_back(repeat);
  }

  std::vector<Parameter> declared_;
  std::size_t latest_ = 0;
};

// A strategy's own parameters, then the program's.
[[gnu::cold]] inline std::vector<Parameter> with_program_parameters(const std::vector<Parameter>& own) {
  ParameterRegistry all;
  for (const Parameter& parameter : own) all.declare(parameter);
  for (const param_detail::Declaration& one : param_detail::declarations()) {
    const auto number = [](const std::string& text) { return std::strtod(text.c_str(), nullptr); };
    Parameter parameter{one.is_whole ? Parameter::Type::kInteger : Parameter::Type::kReal,
                        one.key,
                        one.meaning,
                        number(one.preset),
                        number(one.low),
                        number(one.high),
                        one.scale};
    parameter.range_kind = one.range_kind;
    for (const std::string* digits : {&one.preset, &one.low, &one.high})
      parameter.exact_digits.push_back(concat({*digits}));
    all.declare(parameter);
  }
  return all.declared();
}

// One sentence for each key that is declared more than once.
[[gnu::cold]] inline std::vector<std::string> repeated_key_warnings(const std::vector<Parameter>& parameters) {
  std::vector<std::string> warnings;
  for (const Parameter& parameter : parameters) {
    if (parameter.repeats.empty()) continue;
    warnings.push_back(concat({"the parameter ", quote(parameter.key),
                               " is declared more than once, so one value sets all of them. To separate them, rename "
                               "one, or declare it with Tunables::prefixed"}));
  }
  return warnings;
}

namespace registry_detail {

// What a program does before it reads its input.
[[gnu::cold]] inline void check_at_start(const std::vector<Parameter>& parameters, const Settings& settings) {
  for (const std::string& text : repeated_key_warnings(parameters)) std::fprintf(stderr, "warning: %s\n", text.c_str());
  check_parameters(parameters, settings);
  for (const param_detail::Declaration& parameter : param_detail::declarations()) {
    const std::string name = setting::of_parameter(parameter.key);
    if (const auto wanted = settings.text(name); !wanted || wanted == Settings::of_this_process().text(name)) continue;
    throw_input_error({"ahc::param has already read ", parameter.key, ". Set it in the environment variable ", name});
  }
}

// True from before main() in a program that mentions `marks_solver`.
inline bool has_solver = false;
template <class Solver>
inline bool marks_solver = has_solver = true;

}  // namespace registry_detail
}  // namespace ahc
