// What every solver does before it reads its input, with a main() of its own or with a Solver.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/concat.hpp"
#include "core/internal/parameter.hpp"
#include "core/internal/utf8.hpp"
#include "core/settings.hpp"
#include "core/tunables.hpp"

namespace ahc::internal {

inline void append_item(std::string& list, std::string_view item) { append(list, {list.empty() ? "" : ",", item}); }

// What a solver says of itself under AHC_LIST=1: its strategies and their parameters, as one line of JSON.
// Written by hand because a judge has no JSON library, and cold because that compiles faster.
[[gnu::cold]] inline std::string parameter_json(const Parameter& one) {
  const std::string json = concat({R"({"key":)", json_string(one.key), R"(,"meaning":)", json_string(one.meaning),
                                   one.is_tuned ? "" : R"(,"tuned":false)", R"(,"default":)"});
  if (one.type != Parameter::Type::kChoice) {
    return concat({json, one.preset, R"(,"type":)",
                   one.type == Parameter::Type::kInteger ? R"("integer")" : R"("real")", R"(,"min":)", one.low,
                   R"(,"max":)", one.high, R"(,"log":)", one.scale == Scale::kLog ? "true" : "false",
                   one.range_kind == RangeKind::kGuide ? R"(,"guide":true})" : "}"});
  }
  std::string choices;
  for (const std::string& choice : one.choices) append_item(choices, json_string(choice));
  return concat({json, json_string(one.preset), R"(,"type":"choice","choices":[)", choices, "]}"});
}

[[gnu::cold]] inline std::string strategy_json(std::string_view name, std::string_view summary, const Parameters& all) {
  std::string parameters;
  for (const Parameter& parameter : all) append_item(parameters, parameter_json(parameter));
  return concat({R"({"name":)", json_string(name), R"(,"summary":)", json_string(summary), R"(,"parameters":[)",
                 parameters, "]}"});
}

// The first strategy is the default.
[[gnu::cold]] inline std::string listing_json(std::string_view strategies) {
  return concat({R"({"strategies":[)", strategies, "]}\n"});
}

// What ahc::param and ahc::start have declared.
[[gnu::cold]] inline Tunables& program_tunables() {
  static Tunables& tunables = *new Tunables(Settings::of_this_process());  // never freed, which compiles faster
  return tunables;
}

// A program lists itself before it gets to the code that these are about. So a template's variable sets each of them
// before main(), in just those programs that use the template.
inline bool has_solver = false;
inline void (*declare_library_parameters)(Tunables&) = nullptr;  // after all others

// Throws InputError unless every parameter in `settings` is declared, and has a value that it may have.
[[gnu::cold]] inline void check_settings(const Parameters& declared, const Settings& settings) {
  std::list<std::string> keys;
  for (const Parameter& parameter : declared) {
    append(keys.emplace_back(), {parameter.key});
    if (const auto written = settings.text(setting::of_parameter(parameter.key))) parameter.check(*written);
  }
  settings.for_each_parameter_key([&](std::string_view key) { position_of("parameter", key, keys); });
}

// For what runs before main(), or in a main() that catches nothing.
[[gnu::cold]] auto or_exit(auto read) {
  try {
    return read(program_tunables().settings());
  } catch (const InputError& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    std::exit(kExitBadInput);
  }
}

// A main() of one's own is a solver with one strategy. With a Solver, ahc::run does this, and knows more parameters.
[[gnu::cold]] inline void list_or_check_main(const Settings& settings) {
  if (has_solver) return;
  if (declare_library_parameters != nullptr) declare_library_parameters(program_tunables());
  const Parameters& declared = program_tunables().declared();
  if (!settings.flag(setting::kList)) {
    if (const auto name = settings.text(setting::kStrategy)) {
      std::list<std::string> names;
      append(names.emplace_back(), {"main"});
      position_of("strategy", *name, names);
    }
    return check_settings(declared, settings);
  }
  std::fputs(listing_json(strategy_json("main", "the program's one strategy", declared)).c_str(), stdout);
  std::exit(kExitDone);
}

}  // namespace ahc::internal
