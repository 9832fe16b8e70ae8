#include <random>

#include "batch/idle_parameters.hpp"
#include "core/timer.hpp"
#include "stats/yardstick.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "tune/methods.hpp"
#include "workspace/formulas.hpp"

namespace ahc {
namespace {

// What rounds.py learns from the runs of one input. Null if they cannot be compared.
nlohmann::json outcome_of_input(std::span<const Result> results, Objective objective, Metric metric) {
  if (!std::ranges::all_of(results, [](const Result& result) { return result.score || result.is_failure(); }))
    return {};
  const Yardstick yardstick(objective, metric == Metric::kRank ? Metric::kRelative : metric);
  const auto gain = [&](const Result& a, const Result& b) {
    return yardstick.gain(CaseScore(a), CaseScore(b)).value();
  };
  const Result best = std::ranges::max(results, [&](const Result& a, const Result& b) { return gain(a, b) < 0; });
  double size = 1;
  for (const Result& result : metric == Metric::kAbsolute ? results : results.first(0))
    size = std::max(size, std::abs(static_cast<double>(result.score.value_or(0))));
  const auto worth = [&](const Result& result) {
    return std::min(gain(result, best) / size, result.score ? 0.0 : -1.0);
  };
  return {{"worths", mapped(results, worth)}, {"weight", size}};
}

class RoundRunner : TuningSite {
 public:
  RoundRunner(const TuningSite& site, std::vector<CaseRef> cases) : TuningSite(site), cases_(std::move(cases)) {
    if (cases_.empty()) fresh_.emplace(store, problem, request.cases.filter);
  }

  void run(std::size_t most_runs) {
    constexpr double kShareForFormulas = 0.8;
    const StoredStudy earlier = read_study(study.file());
    runs_ = earlier.cases_run();
    for (std::size_t number = earlier.trials.size();
         number == 0 || (runs_ + kRunsPerInput <= most_runs && elapsed_seconds() < request.seconds); ++number) {
      const bool is_late = std::max(static_cast<double>(runs_) / static_cast<double>(most_runs),
                                    elapsed_seconds() / request.seconds) >= kShareForFormulas;
      const std::size_t size = size_after(is_late && !request.by.empty() ? 0 : runs_);
      // A tiny last round would move the values once more, with hardly anything new to go by.
      const std::size_t inputs = (most_runs - runs_ < size + size / 2 ? most_runs - runs_ : size) / kRunsPerInput;
      const std::string line = run_round(next_inputs(inputs), is_late);
      say(fmt::format("round {:<3} {:>5} runs {}", number, runs_, line));
      if (failed_rounds_ == kMostFailedRounds) break;
    }
    if (failed_rounds_ > 0)
      throw std::runtime_error(
          "every run of the last round failed. Fix the solver, or start from values that work with --param");
  }

 private:
  static constexpr int kMostFailedRounds = 3;

  // Early rounds are short, so that the values move soon. Later ones are longer, so that fitting costs little.
  std::size_t size_after(std::size_t runs) const {
    constexpr std::size_t kFewestRounds = 15;  // however many cores there are: each round learns from those before
    const std::size_t to_fill_pool =
        std::min(2 * static_cast<std::size_t>(pool.capacity()), request.runs.value_or(SIZE_MAX) / kFewestRounds);
    const std::size_t least = std::max({std::size_t{40}, 6 * study.space().ranges.size(), to_fill_pool});
    return std::clamp(runs / 10, least, 3 * least);
  }

  std::vector<CaseRef> next_inputs(std::size_t count) {
    if (fresh_) return fresh_->take(count);
    std::vector<CaseRef> inputs;
    for (; inputs.size() < count; ++taken_) {
      if (taken_ % cases_.size() == 0) std::ranges::shuffle(cases_, order_);
      inputs.push_back(cases_[taken_ % cases_.size()]);
    }
    return inputs;
  }

  // Returns the parameters after it, and its first failure.
  std::string run_round(const std::vector<CaseRef>& inputs, bool wants_constants) {
    const bool looks_for_idle = runs_ == 0;
    const auto features = mapped(inputs, [&](const CaseRef& input) {
      return numbers_of(request.by, store.features(input.id, problem.rules->feature_reader()), input.description());
    });
    const std::vector<std::vector<KeyValues>> tries =
        study.request({{"do", "ask"}, {"features", features}, {"wants_constants", wants_constants}}).at("tries");
    const auto try_at = [&](std::size_t position) {
      return tries.at(position / kRunsPerInput).at(position % kRunsPerInput);
    };
    std::vector<Task> tasks(inputs.size() * kRunsPerInput);
    for (std::size_t position = 0; position < tasks.size(); ++position) {
      tasks[position] = {0,
                         {static_cast<std::int64_t>(position), inputs[position / kRunsPerInput]},
                         variables_for(entrant.solver.spec, try_at(position))};
    }

    std::vector<Result> results(tasks.size());
    std::string first_fault;
    IdleParameters idle;
    evaluate(store, *problem.rules, pool, {&entrant, 1}, tasks,
             [&](const Task& task, const Result& result, const Text&, const Attempt& attempt) {
               results[task.slot.position] = result;
               if (result.verdict != Verdict::kAccepted && first_fault.empty())
                 first_fault = failure_text(task.slot.input, result);
               if (looks_for_idle)
                 idle.note(with_parameters(entrant, try_at(task.slot.position)).solver, task.slot.input.id, result,
                           attempt.answer);
               return true;
             });
    idle.warn_of_them();

    std::vector<nlohmann::json> outcomes;
    for (std::size_t first = 0; first < results.size(); first += kRunsPerInput)
      outcomes.push_back(
          outcome_of_input(std::span(results).subspan(first, kRunsPerInput), problem.rules->objective(), metric));
    if (std::ranges::all_of(outcomes, &nlohmann::json::is_null))
      throw std::runtime_error("no input of this round has scores to compare. " + first_fault);
    const auto failures = std::ranges::count_if(results, &Result::is_failure);
    runs_ += results.size();
    failed_rounds_ = failures == std::ssize(results) ? failed_rounds_ + 1 : 0;
    const nlohmann::json told =
        study.request({{"do", "tell"}, {"outcomes", outcomes}, {"cases", results.size()}, {"failures", failures}});
    std::string line = told.at("is_constant") ? " as constants:" : "";
    for (const auto& [key, value] : told.at("parameters").get<KeyValues>()) line += fmt::format(" {}={}", key, value);
    return line + (failures > 0 ? fmt::format("  [{} failed; {}]", failures, first_fault) : "");
  }

  std::vector<CaseRef> cases_;
  std::optional<FreshCases> fresh_;
  std::size_t taken_ = 0;
  std::size_t runs_ = 0;
  int failed_rounds_ = 0;  // the latest ones, in which no run was accepted
  std::mt19937_64 order_{study.standing().trials};
};

}  // namespace

void run_rounds(const TuningSite& site, const std::vector<CaseRef>& cases, std::size_t most_runs) {
  RoundRunner(site, cases).run(most_runs);
}

}  // namespace ahc
