// How a run's conditions differ from the contest's. A run that differs is an experiment.
#pragma once

#include "store/records.hpp"

namespace ahc {

// Under a count of work, results should not depend on the machine's speed, and the limit is only there for hangs.
inline constexpr double kLeewayForWork = 10;

// What ahc.toml says today.
struct Contest {
  Limits limits{};
  KeyValues settings{};
  std::string default_seeds{};  // a list, as seed_list_text() writes it
  Metric metric = Metric::kAbsolute;

  bool operator==(const Contest&) const = default;
};

// Fills in `differences` and `default_seeds`. Limits of 0 are not known, and so do not differ.
void relate_to_contest(Conditions& conditions, const Contest& contest);

// What --speed takes to give this speed. That is relative to the judge's.
std::string speed_text(const Conditions& conditions);

// The conditions are the contest's, at no more than the judge's speed.
bool is_as_strict_as_the_judge(const Conditions& conditions);

// How much a run says about the contest, from least to most.
enum class Relevance : std::uint8_t { kExcluded, kChosenInputs, kOtherLimits, kContest };

Relevance relevance_of(const Run& run);

// The options that made it an experiment. Empty for any other run.
std::string experiment_text(const Conditions& conditions);

// Then a solver would get the same scores in both. An imported run is taken to have the contest's limits.
bool have_same_conditions(const Run& a, const Run& b);

}  // namespace ahc
