// Which solver holds the title `best`. docs/comparing.md has the rule.
// The runs are replayed in their order, so the title needs no state of its own, and a removed run leaves no trace.
#pragma once

#include "stats/evidence.hpp"
#include "stats/experiment.hpp"

namespace ahc {

// The title went to this run's solver without a comparison: by hand, or when the tools changed.
struct GivenTitle {
  Run run;
  RunId newest;  // of all runs, at that time
  bool is_by_hand;
};

// It points into the runs that it was made from.
struct Title {
  // A run of the holder. With no `runs`, it was scored by other tools, and there is no best run.
  std::optional<Run> holder{};
  bool was_given = false;
  bool is_by_hand = false;
  std::string options{};  // which a challenger's batch needs; none unless the holder is an experiment

  // The holder's runs under the conditions that count. `best` means the first.
  std::vector<const RunScores*> runs{};

  // The latest run of each solver that may be better, because the two have not been compared on enough cases.
  std::vector<const RunScores*> rivals{};

  const RunScores* best() const { return runs.empty() ? nullptr : runs.front(); }
  bool is_held_by(const Run& run) const { return holder && holder->solver_id == run.solver_id; }
};

// Finding them can take a test for each solver.
enum class Rivals : std::uint8_t { kSkip, kFind };

// Both lists are oldest first.
Title title_among(std::span<const RunScores* const> runs, const Yardstick& yardstick,
                  std::span<const GivenTitle> given = {}, Rivals rivals = Rivals::kSkip);

CaseNames default_names_of(const Conditions& conditions);

}  // namespace ahc
