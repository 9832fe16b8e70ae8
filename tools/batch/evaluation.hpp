// Runs tasks in a pool and judges them. Batches, duels and tuning are all loops over this.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "batch/pool.hpp"
#include "problems/problem.hpp"
#include "store/store.hpp"

namespace ahc {

// Called by one thread at a time, which may use the store. Returns false to start no more tasks.
using ResultHandler = std::function<bool(const Task&, const Result&, const Text& input, const Attempt&)>;

void evaluate(const Store& store, const Problem& problem, Pool& pool, std::span<const Entrant> entrants,
              std::span<const Task> tasks, const ResultHandler& handle);

// Each entrant's slots as one list, case by case, with a different entrant first each time. A machine that speeds up
// or slows down then treats all alike.
std::vector<Task> interleave(const std::vector<std::vector<Slot>>& slots_by_entrant);

}  // namespace ahc
