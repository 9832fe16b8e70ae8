// What every solver does before it reads its input, with a main() of its own or with a Solver.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/listing.hpp"
#include "core/settings.hpp"
#include "core/tunables.hpp"

namespace ahc::internal {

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
