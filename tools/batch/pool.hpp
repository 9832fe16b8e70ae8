// Runs cases in a pool, which is the workers of this machine or of several, and judges them.
#pragma once

#include "worker/worker.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

struct Entrant {
  FrozenSolver solver;
  Conditions conditions;
};

// One solver on one case.
struct Task {
  std::size_t entrant;  // an index
  Slot slot;
  KeyValues variables{};  // for this case alone; `evaluate` adds those of the solver's formulas

  Entrant entrant_among(std::span<const Entrant> entrants) const {
    Entrant chosen = entrants[entrant];
    chosen.solver.spec.variables_of_case = variables;
    return chosen;
  }
};

// A pool may call these from several threads at once.
struct Feed {
  std::function<Text(const Task&)> input_of;
  std::function<bool(const Task&)> was_solved;                           // by that solver, in a stored run
  std::function<bool(const Task&, const Text& input, Attempt)> deliver;  // false: start no more tasks
};

class Pool {
 public:
  virtual ~Pool() = default;

  // Starts the tasks in their order, and delivers each at most once. Passes on what the feed throws.
  virtual void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) = 0;

  // How many tasks run at once.
  virtual int capacity() const = 0;
};

struct PoolNeeds {
  const Workspace& workspace;
  const Problem& problem;
  int jobs;                             // on this machine
  std::span<const Entrant> entrants{};  // another machine must run these on `sample_input` before it gets a case
  std::string sample_input{};
  std::optional<std::size_t> most_cases{};  // of each entrant, if there is a bound
};

using PoolMaker = std::function<std::unique_ptr<Pool>(const PoolNeeds&)>;

// The workers of this machine, one to a thread.
std::unique_ptr<Pool> make_local_pool(const PoolNeeds& needs);

// Called by one thread at a time, which may use the store. Returns false to start no more tasks.
using ResultHandler = std::function<bool(const Task&, const Result&, const Text& input, const Attempt&)>;

// Batches, duels and tuning are all loops over this.
void evaluate(const Store& store, const Problem& problem, Pool& pool, std::span<const Entrant> entrants,
              std::vector<Task> tasks, const ResultHandler& handle);

// Each entrant's slots as one list, case by case, with a different entrant first each time. A machine that speeds up
// or slows down then treats all alike.
std::vector<Task> interleave(const std::vector<std::vector<Slot>>& slots_by_entrant);

}  // namespace ahc
