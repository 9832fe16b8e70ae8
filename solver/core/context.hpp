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
  bool reports = false;  // by --param report=yes
  Trace trace{};

  // For one phase or turn: `share` of the budget that is left, and random numbers of its own. It has no trace.
  Context split(double share) { return {budget.split(share), Rng(rng.bits()), settings, reports}; }
};

// A count of work, if one is set, replaces the time limit.
[[gnu::cold]] inline Context context_from(const Settings& settings, double default_time_limit) {
  const Rng rng(settings.count<std::uint64_t>(setting::kRngSeed, "the random seed").value_or(0));
  const double time_limit = settings.time_limit(default_time_limit);
  const auto work = settings.count<std::uint64_t>(setting::kWork, "the work");
  Context context{work ? Budget::of_work(nearest_number<std::int64_t>(*work)) : Budget::within_time_limit(time_limit),
                  rng, settings};
  const auto report = settings.text(setting::of_parameter(setting::kReportKey));
  context.reports = report && std::string_view(*report) == "yes";
  if (const auto path = settings.text(setting::kTrace)) context.trace.open(*path);
  return context;
}

}  // namespace ahc
