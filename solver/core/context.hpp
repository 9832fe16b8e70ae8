// What a strategy is handed beside its Input.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

#include "core/budget.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"
#include "core/trace.hpp"

namespace ahc {

// By --param report=yes.
struct ReportRequest {
  bool is_on = false;
  bool is_in_batch = false;
  std::string plot_file{};
};

struct Context {
  Budget budget;
  Rng rng{0};
  Settings settings{};
  ReportRequest report{};
  Trace trace{};

  // For one phase or turn: `share` of the budget that is left, and random numbers of its own. It has no trace.
  Context split(double share) { return {budget.split(share), Rng(rng.bits()), settings, report}; }
};

// A count of work, if one is set, replaces the time limit.
[[gnu::cold]] inline Context context_from(const Settings& settings, double default_time_limit) {
  const Rng rng(settings.count<std::uint64_t>(setting::kRngSeed, "the random seed").value_or(0));
  const double time_limit = settings.time_limit(default_time_limit);
  const auto work = settings.count<std::uint64_t>(setting::kWork, "the work");
  Context context{work ? Budget::of_work(nearest_number<std::int64_t>(*work)) : Budget::within_time_limit(time_limit),
                  rng, settings};
  const auto trace = settings.text(setting::kTrace);
  if (trace) context.trace.open(*trace);
#ifndef AHC_BUNDLE
  context.report = {settings.text(setting::of_parameter(setting::kReportKey)) == "yes", settings.flag(setting::kBatch),
                    trace ? concat({*trace, kTracePlotsSuffix}) : ""};
  if (trace) std::remove(context.report.plot_file.c_str());
#endif
  return context;
}

}  // namespace ahc
