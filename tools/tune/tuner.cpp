#include "tune/tuner.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>

#include "batch/evaluation.hpp"

namespace ahc {
namespace {

// A slot's position is its case's index.
std::vector<Slot> slots_of(const std::vector<CaseRef>& cases) {
  std::vector<Slot> slots;
  slots.reserve(cases.size());
  for (const CaseRef& input : cases) slots.push_back({static_cast<std::int64_t>(slots.size()), input});
  return slots;
}

std::string why_nothing_was_scored(const Trial& trial) {
  const std::string& message = trial.results.at(0).value().message;
  return "no case of trial " + std::to_string(trial.number) + " could be compared" +
         (message.empty() ? "" : ": " + message);
}

}  // namespace

std::vector<Race> Tuner::start_races(std::size_t most) {
  // About what it takes to prune a bad trial. More of its cases at once would be wasted.
  constexpr std::size_t kCasesAtOnce = 8;
  const Standing& standing = study_.standing();
  const Trial* leader = standing.best ? &*standing.best : nullptr;
  const std::size_t room = static_cast<std::size_t>(pool_.capacity()) / std::min(kCasesAtOnce, setup_.cases.size());
  const std::size_t count = leader != nullptr ? std::clamp<std::size_t>(room, 1, most) : 1;
  std::vector<Race> races;
  while (races.size() < count) {
    Trial trial{standing.trials + races.size(), leader != nullptr ? study_.ask() : study_.space().defaults};
    trial.results.resize(setup_.cases.size());
    races.emplace_back(setup_.problem.objective(), setup_.metric, std::move(trial), leader);
  }
  return races;
}

// Runs the races that are still open until half of them are hopeless: stopping a pool leaves it idle for a moment.
// Returns false if none was open.
bool Tuner::run_leg(std::vector<Race>& races, const std::vector<Slot>& order) {
  std::vector<Race*> open;
  std::vector<Entrant> entrants;
  for (Race& race : races) {
    if (race.is_hopeless() || race.trial().cases_run() == order.size()) continue;
    open.push_back(&race);
    entrants.push_back(setup_.entrant_with(race.trial().parameters));
  }
  if (open.empty()) return false;
  std::vector<Task> tasks;
  for (const Slot& slot : order) {
    for (std::size_t entrant = 0; entrant < open.size(); ++entrant) {
      if (!open[entrant]->trial().results[slot.position]) tasks.push_back({entrant, slot});
    }
  }
  evaluate(setup_.store, setup_.problem, pool_, entrants, tasks,
           [&](const Task& task, const Result& result, const Text&, const Attempt& attempt) {
             idle_.note(entrants[task.entrant].solver, task.slot.input.id, result, attempt.answer);
             open[task.entrant]->add(task.slot.position, result);
             return 2 * std::ranges::count_if(open, &Race::is_hopeless) < std::ssize(open);
           });
  return true;
}

std::vector<Trial> Tuner::run_heat(std::size_t most) {
  // A new order each time, or the trials would be pruned by the same few cases, and tuned to those.
  std::vector<Slot> order = slots_of(setup_.cases);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(study_.standing().trials));
  std::vector<Race> races = start_races(most);
  while (run_leg(races, order)) {
  }
  std::vector<Trial> trials;
  for (const Race& race : races) {
    if (!race.has_pairs()) throw std::runtime_error(why_nothing_was_scored(race.trial()));
    has_mixed_hosts_ |= race.mixes_hosts();
    study_.tell(trials.emplace_back(race.trial()));
  }
  return trials;
}

FreshCheck Tuner::check_best(const std::vector<CaseRef>& fresh) const {
  const std::array entrants{setup_.entrant_with(study_.standing().best.value().parameters),
                            setup_.entrant_with(study_.space().defaults)};
  std::vector<std::array<Result, 2>> pairs(fresh.size());
  evaluate(setup_.store, setup_.problem, pool_, entrants, interleave({slots_of(fresh), slots_of(fresh)}),
           [&](const Task& task, const Result& result, const Text&, const Attempt&) {
             pairs[task.slot.position].at(task.entrant) = result;
             return true;
           });
  FreshCheck check;
  PairTally tally({setup_.problem.objective(), setup_.metric});
  for (const Slot& slot : slots_of(fresh)) {
    const auto& [best, defaults] = pairs[slot.position];
    if (best.is_failure() && !check.first_failure) check.first_failure = {slot, best};
    tally.add(best, defaults);
    check.failures += best.is_failure();
    check.late += best.is_late(setup_.entrant.conditions.limits);
    check.failures_of_defaults += defaults.is_failure();
  }
  check.gain = tally.gain();
  return check;
}

}  // namespace ahc
