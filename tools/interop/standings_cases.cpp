// From the cases of standings to a workspace's, and back.
#include "batch/case_choice.hpp"
#include "interop/standings.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Nothing for an answer that was accepted without a score.
std::optional<Score> score_in_standings(const CaseScore& entry, const Run& run) {
  if (entry.is_failure()) return -1;
  if (entry.points < 0) throw InputError(quote(run.name) + " has a negative score, but in standings that is a failure");
  return entry.has_score ? std::optional(entry.points) : std::nullopt;
}

// A seed gives another input if the generator was replaced. Only whole numbers are compared, since others are rounded.
void require_same_input(const Standings& standings, const ListedInput& listed, const Features& ours) {
  for (const auto& [name, value] : listed.features) {
    const double own = ours.contains(name) ? ours.at(name) : value;
    if (own == value || own != std::floor(own) || value != std::floor(value)) continue;
    throw InputError({standings.inputs_file, listed.line},
                     fmt::format("{} is {} here, but {} in your input. Use the contest's last generator. If the column "
                                 "is not that feature, rename it",
                                 quote(name), value, own));
  }
}

// The seeds of the standings that the run may have, with the inputs that the contest's generator gives today.
std::map<Seed, CaseId> inputs_of_seeds(const Standings& standings, Store& store, const ChosenProblem& problem,
                                       const RunResults& results) {
  std::set<std::optional<Seed>> tried;
  for (const CaseResult& entry : results.cases) tried.insert(entry.input.seed);
  std::vector<Seed> seeds;
  for (const StandingsCase& one : standings.cases) {
    if (one.input.seed && (tried.contains(one.input.seed) || tried.contains(std::nullopt)))
      seeds.push_back(*one.input.seed);
  }
  std::map<Seed, CaseId> inputs;
  for (const CaseRef& input : cases_of_seeds(store, problem.key, *problem.rules, seeds)) inputs[*input.seed] = input.id;
  return inputs;
}

// For each case of the standings, the run's result, or null. A file's name says nothing of its seed, but its content
// does. So the name counts only for a case that has no seed.
std::vector<const CaseResult*> results_on(const Standings& standings, const std::map<Seed, CaseId>& inputs,
                                          const RunResults& results) {
  std::map<std::optional<Seed>, const CaseResult*> by_seed;
  std::map<std::string, const CaseResult*> by_file;
  std::map<CaseId, const CaseResult*> by_content;
  for (const CaseResult& entry : results.cases) {
    if (entry.result.is_judged())
      by_seed[entry.input.seed] = by_file[entry.input.file] = by_content[entry.input.id] = &entry;
  }
  return mapped(standings.cases, [&](const StandingsCase& one) -> const CaseResult* {
    if (!one.input.seed) return by_file[one.input.file];
    const auto input = inputs.find(*one.input.seed);
    if (input == inputs.end()) return nullptr;
    const CaseResult* const entry = by_seed[one.input.seed];
    if (entry == nullptr) return by_content[input->second];
    if (entry->input.id == input->second) return entry;
    throw InputError(
        fmt::format("{} had another input for seed {} than ahc.toml gives now. It used --set, or another generator",
                    quote(results.run.name), input->first));
  });
}

// Raw scores are ranked from the highest, so they cannot be minimised.
ScoreType score_type_for(Metric metric, Objective objective) {
  if (objective == Objective::kMinimise) return metric == Metric::kRank ? ScoreType::kRankMin : ScoreType::kMin;
  if (metric == Metric::kAbsolute) return ScoreType::kRaw;
  return metric == Metric::kRank ? ScoreType::kRankMax : ScoreType::kMax;
}

void require_objective(const Standings& standings, Objective objective) {
  if (objective_of(standings.type) == objective) return;
  throw InputError(fmt::format("the standings have the score type {}, but the problem's objective is {}",
                               kScoreTypeNames[standings.type], kObjectiveNames[objective]));
}

}  // namespace

void enter_run(Standings& standings, const Workspace& workspace, Store& store, const Run& run) {
  require_objective(standings, run.objective);
  const ChosenProblem problem = workspace.problem({run.problem.name});
  if (problem.key != run.problem)
    throw InputError(quote(run.name) +
                     " was scored by other tools. Run ahc rescore, or ahc import for an imported run");
  const RunResults results = store.results(run);
  const auto found = results_on(standings, inputs_of_seeds(standings, store, problem, results), results);
  const FeatureReader features = problem.rules->feature_reader();
  std::vector<StandingsCase> shared;
  for (std::size_t index = 0; StandingsCase & one : standings.cases) {
    const CaseResult* const entry = found[index++];
    const auto score = entry != nullptr ? score_in_standings(CaseScore(entry->result), run) : std::nullopt;
    if (!score) continue;
    require_same_input(standings, one.input, store.features(entry->input.id, features));
    one.scores.push_back(*score);
    one.own = *entry;
    shared.push_back(std::move(one));
  }
  if (shared.empty()) {
    throw InputError(fmt::format("{} has none of the cases of these standings. Run a batch with --seeds {}",
                                 quote(run.name), shell_quote("@" + standings.inputs_file)));
  }
  standings.cases = std::move(shared);
  standings.entrants.push_back(run.name);
}

ForeignRun published_bests(const Standings& standings, Store& store, const ChosenProblem& problem) {
  require_objective(standings, problem.rules->objective());
  ForeignRun run{
      .is_pahcers = false, .name = "published-best", .comment = "the best score of any entrant on each case"};
  const auto seed_of = [&](const StandingsCase& one) { return one.input.required_seed(standings.inputs_file); };
  const std::vector<CaseRef> cases =
      cases_of_seeds(store, problem.key, *problem.rules, mapped(standings.cases, seed_of));
  const FeatureReader features = problem.rules->feature_reader();
  std::string content;
  for (auto input = cases.begin(); const StandingsCase& one : standings.cases) {
    require_same_input(standings, one.input, store.features(input++->id, features));
    const std::optional<Score> best = best_among(one.scores, objective_of(standings.type));
    run.cases[*one.input.seed] = {best ? Verdict::kAccepted : Verdict::kWrongAnswer, best};
    content += fmt::format("{} {}\n", *one.input.seed, best.value_or(-1));
  }
  run.origin = std::string(kPublishedOrigin) + content_hash(content);
  return run;
}

Standings standings_of_runs(const Workspace& workspace, const Store& store, const Comparison& comparison) {
  const Run& baseline = comparison.board.runs()[comparison.baseline].run;
  const FeatureReader features = workspace.feature_reader(baseline.problem.name);
  Standings standings{.type = score_type_for(comparison.board.metric(), baseline.objective)};
  for (const CaseResult& entry : store.results(baseline).cases) {
    if (!entry.result.score && !entry.result.is_failure()) continue;
    const std::string file = entry.input.seed ? fmt::format("{:04}", standings.cases.size()) : entry.input.file;
    standings.cases.push_back({{0, file, entry.input.seed, store.features(entry.input.id, features)}, {}, entry});
  }
  if (standings.cases.empty()) throw InputError(quote(baseline.name) + " has no scores");
  std::vector<std::string> left_out;
  for (const auto& [run, sheet] : comparison.board.runs()) {
    std::unordered_map<CaseId, std::optional<Score>> scores;
    for (const CaseScore& entry : sheet.cases) scores[entry.id] = score_in_standings(entry, run);
    const bool has_all =
        std::ranges::all_of(standings.cases, [&](const auto& one) { return scores[one.own.input.id].has_value(); });
    (has_all ? standings.entrants : left_out).push_back(run.name);
    if (!has_all) continue;
    for (StandingsCase& one : standings.cases) one.scores.push_back(*scores[one.own.input.id]);
  }
  if (!left_out.empty())
    warn(fmt::format("left out, because they lack some cases of {}: {}", baseline.name, latest_names_text(left_out)));
  return standings;
}

}  // namespace ahc
