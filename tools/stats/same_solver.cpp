#include "stats/same_solver.hpp"

#include <algorithm>

namespace ahc {

bool separate_changed_solvers(const History& history, Store& store, std::span<const Run> runs) {
  bool has_separated = false;
  for (const Run& given : runs) {
    const RunScores scores = history.scores_of(given);
    const Run& run = scores.run;
    Evidence others;
    bool may_differ = run.solver_id != run.id;
    for (const RunScores& other : history.runs()) {
      if (other.run.solver_id != run.solver_id || other.run.id == run.id) continue;
      may_differ &=
          other.run.snapshot != run.snapshot || other.run.conditions.environment != run.conditions.environment;
      if (may_differ && have_same_conditions(other.run, run)) others.add(other);
    }
    if (!may_differ) continue;
    Evidence own;
    own.add(scores);
    const PairedGain gain = paired_gain(Meeting(own, others, history.yardstick()).gains);
    const bool is_one_sided = (gain.wins > 0) != (gain.losses > 0);
    if (!is_one_sided && !gain.is_clearly_better() && !gain.is_clearly_worse()) continue;
    store.give_own_solver(run.id);
    has_separated = true;
  }
  return has_separated;
}

}  // namespace ahc
