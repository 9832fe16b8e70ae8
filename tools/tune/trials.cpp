#include <random>

#include "batch/idle_parameters.hpp"
#include "core/timer.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "tune/methods.hpp"
#include "tune/race.hpp"

namespace ahc {
namespace {

// About what it takes to prune a bad trial. More of its cases at once would be wasted.
constexpr std::size_t kCasesAtOnce = 8;

std::string why_nothing_was_scored(const Trial& trial) {
  const std::string& message = trial.results.at(0).value().message;
  return "no case of trial " + std::to_string(trial.number) + " could be compared" +
         (message.empty() ? "" : ": " + message);
}

// Asks the study for parameters, races them against the best so far, and tells it how they did.
struct Racer : TuningSite {
  const std::vector<CaseRef>& cases;
  IdleParameters idle{};
  bool has_mixed_hosts = false;  // whether a trial and the leader ran a case on different hosts

  std::vector<Race> start_races(std::size_t most) {
    const Standing& standing = study.standing();
    const Trial* leader = standing.best ? &*standing.best : nullptr;
    // Trials of one heat cannot learn from each other, so there are never more than have gone before.
    const std::size_t room =
        std::min(static_cast<std::size_t>(pool.capacity()) / std::min(kCasesAtOnce, cases.size()), standing.trials);
    const std::size_t count = leader != nullptr ? std::clamp<std::size_t>(room, 1, most) : 1;
    std::vector<Race> races;
    while (races.size() < count) {
      Trial trial{standing.trials + races.size(), leader != nullptr ? study.ask() : study.space().defaults};
      trial.results.resize(cases.size());
      races.emplace_back(problem.rules->objective(), metric, std::move(trial), leader);
    }
    return races;
  }

  // Runs the races that are still open until half of them are hopeless: stopping a pool leaves it idle for a moment.
  // Returns false if none was open.
  bool run_leg(std::vector<Race>& races, const std::vector<Slot>& order) {
    std::vector<Race*> open;
    std::vector<Entrant> entrants;
    for (Race& race : races) {
      if (race.is_hopeless() || race.trial().cases_run() == order.size()) continue;
      open.push_back(&race);
      entrants.push_back(with_parameters(entrant, race.trial().parameters));
    }
    if (open.empty()) return false;
    std::vector<Task> tasks;
    // Not case by case: all the trials of a case would then have to wait for one worker.
    for (std::size_t first = 0; first < order.size(); first += kCasesAtOnce) {
      for (std::size_t index = 0; index < open.size(); ++index) {
        for (const Slot& slot : std::span(order).subspan(first, std::min(kCasesAtOnce, order.size() - first))) {
          if (!open[index]->trial().results[slot.position]) tasks.push_back({index, slot});
        }
      }
    }
    evaluate(store, *problem.rules, pool, entrants, tasks,
             [&](const Task& task, const Result& result, const Text&, const Attempt& attempt) {
               idle.note(entrants[task.entrant].solver, task.slot.input.id, result, attempt.answer);
               open[task.entrant]->add(task.slot.position, result);
               return 2 * std::ranges::count_if(open, &Race::is_hopeless) < std::ssize(open);
             });
    return true;
  }

  // Runs and stores as many trials at once as keep the pool busy, but no more than `most`. The defaults go first,
  // alone. Throws if a trial has no case with a score or a failure.
  std::vector<Trial> run_heat(std::size_t most) {
    // A new order each time, or the trials would be pruned by the same few cases, and tuned to those.
    std::vector<Slot> order = slots_of(cases);
    std::shuffle(order.begin(), order.end(), std::mt19937_64(study.standing().trials));
    std::vector<Race> races = start_races(most);
    while (run_leg(races, order)) {
    }
    std::vector<Trial> trials;
    for (const Race& race : races) {
      if (!race.has_pairs()) throw std::runtime_error(why_nothing_was_scored(race.trial()));
      has_mixed_hosts |= race.mixes_hosts();
      study.tell(trials.emplace_back(race.trial()));
    }
    return trials;
  }

  std::string line_of(const Trial& trial) const {
    const std::string gain = gain_text(trial.gain, trial.gain, metric, problem.rules->objective());
    const bool is_best = trial.number == study.standing().best->number;
    const char* const unless_best = trial.is_pruned() ? "pruned" : "";
    std::string line =
        fmt::format("trial {:<3} {:>10}  {:<6} {:>4} cases ", trial.number, trial.number == 0 ? "defaults" : gain,
                    is_best ? "best" : unless_best, trial.cases_run());
    for (const auto& [key, value] : trial.parameters) line += fmt::format(" {}={}", key, value);
    const auto failed =
        std::ranges::find_if(trial.results, [](const auto& result) { return result && result->is_failure(); });
    if (failed == trial.results.end()) return line;
    return line + fmt::format("  [{} failed; {}]", trial.failures(),
                              failure_text(cases[failed - trial.results.begin()], **failed));
  }
};

}  // namespace

void run_trials(const TuningSite& site, const std::vector<CaseRef>& cases) {
  constexpr std::size_t kEarlyLook = 10;  // a trial; soon enough to save the night
  const Standing& standing = site.study.standing();
  const std::size_t most = site.request.trials.value_or(std::numeric_limits<std::size_t>::max());
  Racer racer{site, cases};
  while (standing.trials == 0 || (standing.trials < most && elapsed_seconds() < site.request.seconds)) {
    const std::vector<Trial> heat = racer.run_heat(most - standing.trials);
    for (const Trial& trial : heat) say(racer.line_of(trial));
    if (std::ranges::count(heat, kEarlyLook, &Trial::number) > 0) racer.idle.warn_of_them();
  }
  racer.idle.warn_of_them();
  if (racer.has_mixed_hosts && !site.entrant.conditions.work) {
    warn(
        "trials ran the same cases on different hosts, and a host's speed changes the score of a time-limited search. "
        "The check on fresh cases runs each pair on one host");
  }
}

}  // namespace ahc
