// What a strategy is handed beside its Input.
#pragma once

#include <cstdint>

#include "core/budget.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"
#include "core/trace.hpp"

namespace ahc {

struct Context {
  Budget budget;
  Rng rng{0};
  Settings settings{};
  Trace trace{};

  // For one phase or turn: `share` of the budget that is left, and random numbers of its own. It has no trace.
  Context split(double share) { return {budget.split(share), Rng(rng.bits()), settings}; }

  // A parameter's value. This looks it up and parses it, so call it outside loops.
  template <class Declared>
  auto operator[](const Declared& parameter) const {
    return parameter.value_in(settings);
  }
};

// A count of work, if one is set, replaces the time limit.
inline Budget budget_from(const Settings& settings, double default_time_limit) {
  const double time_limit = settings.positive_real(setting::kTimeLimit, "the time limit").value_or(default_time_limit);
  const auto work = settings.count<std::uint64_t>(setting::kWork, "the work");
  return work ? Budget::of_work(nearest_number<std::int64_t>(*work)) : Budget::within_time_limit(time_limit);
}

[[gnu::cold]] inline Context context_from(const Settings& settings, double default_time_limit) {
  const Rng rng(settings.count<std::uint64_t>(setting::kRngSeed, "the random seed").value_or(0));
  Context context{budget_from(settings, default_time_limit), rng, settings};
  if (const auto path = settings.text(setting::kTrace)) context.trace.open(*path);
  return context;
}

}  // namespace ahc
