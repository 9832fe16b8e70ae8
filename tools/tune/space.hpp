// Which parameters are tuned, over what ranges, and from which defaults.
#pragma once

#include "config/search_range.hpp"
#include "core/internal/parameter.hpp"

namespace ahc {

struct SearchSpace {
  std::map<std::string, SearchRange> ranges;
  KeyValues defaults;  // a solver that declares nothing may have defaults that only it knows
  std::vector<std::pair<std::string, std::string>> order{};  // the first of a pair is never above the second
};

struct SpaceSources {
  std::optional<Parameters> declared{};        // nothing if the solver does not list its parameters
  KeyValues requested{};                       // by --space; an empty range means the declared one
  KeyValues configured{};                      // in ahc.toml
  KeyValues given{};                           // the solver's --param values, which replace its defaults
  std::vector<std::string> requested_order{};  // lists such as cold,hot
  std::vector<std::string> configured_order{};
};

// The requested parameters, or else the configured ones, or else all that are declared as tuned.
// Throws InputError if that is none, or if a range leaves the declared one.
SearchSpace make_search_space(const SpaceSources& sources);

}  // namespace ahc
