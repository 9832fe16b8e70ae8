// How core/param.hpp declares, lists and checks parameters. core/param_checks_brief.hpp has the same two functions.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "core/error.hpp"
#include "core/listing.hpp"
#include "core/parameter.hpp"
#include "core/registry.hpp"
#include "core/settings.hpp"

namespace ahc::param_detail {

template <class Value>
Value read(const Settings& settings, auto... declaration) {
  return ParameterRegistry::of_program().read(NumberParameter<Value>(declaration...), settings);
}

inline void list_or_check(const Settings& settings) {
  if (registry_detail::has_solver) return;
  const std::vector<Parameter>& declared = ParameterRegistry::of_program().declared();
  if (settings.flag(setting::kList)) {
    std::fputs(listing_json({{"main", "the program's one strategy", declared}}).c_str(), stdout);
    std::exit(kExitDone);
  }
  registry_detail::check_at_start(declared, settings);
}

}  // namespace ahc::param_detail
