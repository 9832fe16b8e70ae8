#include "stats/history.hpp"

#include <ranges>
#include <tuple>

#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The latest of those that say most about the contest. An imported run has no limits to go by.
const Run* standard_among(std::span<const Run> runs) {
  const auto claim = [](const Run& run) { return std::tuple(relevance_of(run), !run.is_imported(), run.id); };
  return runs.empty() ? nullptr : &*std::ranges::max_element(runs, {}, claim);
}

void check_comparable(const Run& a, const Run& b) {
  if (a.is_comparable_with(b)) return;
  const std::string cause =
      a.problem.name != b.problem.name
          ? fmt::format("they are runs of different problems, {} and {}", a.problem.name, b.problem.name)
          : "they were scored by different tools or settings. To score the saved answers again, run `ahc rescore`";
  throw InputError(fmt::format("{} and {} cannot be compared: {}", quote(a.name), quote(b.name), cause));
}

}  // namespace

History::History(const Store& store, const Run& like, Contest contest)
    : like_(like), contest_(std::move(contest)), yardstick_(like.objective, contest_.metric) {
  refresh(store);
}

void History::refresh(const Store& store) {
  reconsider_best();
  catch_up(store, store.runs_and_tables_of_bests());
}

// Once for each run of an older release, so that a later edit of ahc.toml does not make it an experiment.
Run History::related_to_contest(const Store& store, Run run) const {
  if (run.conditions.differences) return run;
  relate_to_contest(run.conditions, contest_);
  store.complete_conditions(run);
  return run;
}

void History::catch_up(const Store& store, std::span<const Run> stored) {
  std::vector<Run> comparable;
  for (const Run& run : stored) {
    if (run.is_comparable_with(like_)) comparable.push_back(related_to_contest(store, run));
  }
  const Run* const standard = standard_among(comparable);
  const auto is_unchanged = [](const RunScores& known, const Run& run) {
    return known.run.is_same_as(run) && known.run.counts_for_best == run.counts_for_best &&
           known.run.solver_id == run.solver_id;
  };
  // If reading fails half way, the next call must start afresh.
  CaseRecords records = std::exchange(records_, CaseRecords());
  if (standard == nullptr || !records.has_standard(*standard) ||
      std::ranges::mismatch(runs_, comparable, is_unchanged).in1 != runs_.end()) {
    title_.reset();
    runs_.clear();
    records = CaseRecords(standard != nullptr ? std::optional(*standard) : std::nullopt);
  }
  runs_.resize(comparable.size());
  for (std::size_t index = 0; index < runs_.size(); ++index) {
    auto& [run, sheet] = runs_[index];
    run = std::move(comparable[index]);
    if (sheet.cases.size() == run.planned) continue;  // a judged result is never replaced
    sheet = store.score_sheet(run);
    records.add(runs_[index]);
  }
  given_.clear();
  for (const TitleGrant& grant : store.title_grants()) {
    const auto run = std::ranges::find(stored, grant.run, &Run::id);
    if (run != stored.end() && run->counts_for_best && ProblemKey{run->problem.name, grant.tools} == like_.problem)
      given_.push_back({related_to_contest(store, *run), grant.newest, grant.is_by_hand});
  }
  records_ = std::move(records);
  yardstick_ = records_.yardstick(like_.objective, contest_.metric);
}

// A random solver is often one-sided on a few cases. So that needs a known difference, or enough cases for a verdict.
bool History::differs_from_its_solver(const RunScores& scores) const {
  const Run& run = scores.run;
  Evidence own;
  Evidence others;
  bool has_known_difference = true;
  for (const RunScores& other : runs_) {
    if (other.run.solver_id != run.solver_id || !have_same_conditions(other.run, run)) continue;
    (other.run.id == run.id ? own : others).add(other);
    has_known_difference &= other.run.id == run.id || other.run.snapshot != run.snapshot ||
                            other.run.conditions.environment != run.conditions.environment;
  }
  const PairedGain gain = paired_gain(Meeting(own, others, yardstick_).gains);
  const bool is_one_sided = (gain.wins > 0) != (gain.losses > 0);
  return gain.is_clearly_better() || gain.is_clearly_worse() ||
         (is_one_sided && (has_known_difference || gain.interval));
}

void History::separate_changed_solvers(Store& store, std::span<const Run> runs) {
  refresh(store);
  for (const Run& run : runs) {
    if (run.solver_id == run.id || !differs_from_its_solver(scores_of(run))) continue;
    say(run.name +
        " counts as another solver, because its scores differ from those of earlier runs of the same files.");
    store.give_own_solver(run.id);
    refresh(store);
  }
}

const Title& History::title() const {
  if (!title_ || !title_->holder) title_ = title_without({});
  return *title_;
}

Title History::title_without(std::span<const Run> left_out, Rivals rivals) const {
  std::vector<const RunScores*> runs;
  for (const RunScores& scores : runs_) {
    if (std::ranges::count(left_out, scores.run.id, &Run::id) == 0) runs.push_back(&scores);
  }
  return title_among(runs, yardstick_, given_, rivals);
}

BestScores History::best_scores(RunId before) const {
  BestScores bests;
  for (const auto& [run, sheet] : runs_) {
    if (run.id >= before || !records_.sets_records(run)) continue;
    for (const CaseScore& entry : sheet.cases) {
      if (!entry.has_score) continue;
      Score& best = bests.try_emplace(entry.id, entry.points).first->second;
      if (is_better(run.objective, entry.points, best)) best = entry.points;
    }
  }
  return bests;
}

BestAnswers History::best_answers(const std::function<bool(RunId, std::int64_t position)>& is_usable) const {
  BestAnswers bests;
  for (const auto& [run, sheet] : std::views::reverse(runs_)) {
    if (!run.counts_for_best || run.is_imported()) continue;
    for (const CaseScore& entry : sheet.cases) {
      const auto best = bests.find(entry.id);
      const bool is_record = best == bests.end() || is_better(run.objective, entry.points, best->second.score->points);
      if (!entry.is_failure() && is_record && is_usable(run.id, entry.position)) bests[entry.id] = {&run, &entry};
    }
  }
  return bests;
}

RunScores History::scores_of(const Run& run) const {
  const auto found = std::ranges::find(runs_, run.id, [](const RunScores& entry) { return entry.run.id; });
  return found != runs_.end() ? *found : RunScores{run};
}

Scoreboard History::board(std::span<const Run> runs) const {
  std::vector<RunScores> chosen;
  for (const Run& run : runs) {
    check_comparable(runs.front(), run);
    chosen.push_back(scores_of(run));
  }
  if (best() == nullptr) return {std::move(chosen), yardstick_};
  RatedCases rated;
  for (const RunScores* const scores : title().runs) {
    for (const CaseScore& entry : scores->sheet.cases) {
      if (records_.is_contested(entry.id)) rated.of_all_its_runs.insert(entry.id);
    }
    if (scores == best()) rated.of_best_run = rated.of_all_its_runs;
  }
  return {std::move(chosen), yardstick_, best()->run.id, rated};
}

}  // namespace ahc
