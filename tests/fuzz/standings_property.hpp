// Laws of the reader and the writer of standings.
#pragma once

#include <string_view>

#include "fuzz/property.hpp"
#include "interop/standings.hpp"

namespace ahc::fuzz {

// input.csv, a '|', then result.csv.
inline bool check_standings(std::string_view bytes) {
  const auto [first, second] = split_case(bytes);
  const Text inputs{"standings/input.csv", first.content};
  const Text results{"standings/result.csv", second.content};
  auto standings = unless_refused("standings/", [&] { return parse_standings(inputs, results); });
  if (!standings) return false;
  const Standings again = parse_standings(with_bom_and_crlf(inputs), {results.name, results_as_csv(*standings, "")});
  require(std::ranges::equal(again.cases, standings->cases, {}, &StandingsCase::scores, &StandingsCase::scores),
          "scores read back");
  award_points(*standings);
  for (const StandingsCase& one : standings->cases) {
    require(one.scores.size() == standings->entrants.size(), "each entrant has a score on each case");
    require(standings->type == ScoreType::kRaw || std::ranges::max(one.scores) <= standings->base,
            "nobody gets more than the full points");
  }
  return true;
}

}  // namespace ahc::fuzz
