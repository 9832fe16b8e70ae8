#include "tune/tuning.hpp"

#include "batch/clock_probe.hpp"
#include "batch/formula_check.hpp"
#include "stats/number_text.hpp"
#include "support/file_kinds.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "tune/methods.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

// The first entrant against each of the others.
FreshCheck check_on(const TuningSite& site, const std::vector<Entrant>& entrants, const std::vector<CaseRef>& fresh) {
  std::vector results(entrants.size(), std::vector<Result>(fresh.size()));
  evaluate(site.store, *site.problem.rules, site.pool, entrants,
           interleave(std::vector(entrants.size(), slots_of(fresh))),
           [&](const Task& task, const Result& result, const Text&, const Attempt&) {
             results[task.entrant][task.slot.position] = result;
             return true;
           });
  FreshCheck check{.cases = fresh.size()};
  for (std::size_t index = 0; const Result& result : results.front()) {
    if (result.is_failure() && check.failures++ == 0) check.first_failure = failure_text(fresh[index], result);
    check.late += result.is_late(site.entrant.conditions.limits);
    ++index;
  }
  for (const std::vector<Result>& rival : std::span(results).subspan(1)) {
    PairTally tally({site.problem.rules->objective(), site.metric});
    for (std::size_t index = 0; index < fresh.size(); ++index) tally.add(results.front()[index], rival[index]);
    check.rivals.push_back({tally.gain(), static_cast<std::size_t>(std::ranges::count_if(rival, &Result::is_failure))});
  }
  return check;
}

class Tuner {
 public:
  Tuner(const Workspace& workspace, const TuningRequest& request) : workspace_(workspace), request_(request) {}

  StoredStudy run() {
    choose_inputs_and_method();
    const std::vector<CaseRef> fresh = choose_fresh_cases();
    const std::size_t most_runs = runs_beside(fresh.size());
    check_solver(fresh);
    const std::string name = study_name(has_rounds_);
    Study study(workspace_.studies_folder(), name, space_, description(has_rounds_),
                entrant_.conditions.rng_seed.value_or(0), opening_for_rounds(fresh));
    study.note("usage", to_stored(usage()));
    const auto budget = request_.trials ? *request_.trials * cases_.size() + 2 * fresh.size() : request_.runs;
    const std::unique_ptr<Pool> pool = request_.make_pool(
        {workspace_, rules_, entrant_.conditions.jobs, {&entrant_, 1}, store_.input(cases_.front().id), budget});
    say(fmt::format("The study {} has {} so far, in {}", name,
                    counted(study.standing().trials, has_rounds_ ? "round" : "trial"), study.file().native()));
    for (const auto& [key, range] : space_.ranges) say(fmt::format("  --space {}={}", key, range.text()));

    const InterruptionNotice notice(
        fmt::format("Interrupted. Every finished {} is saved. To continue, run the same command again.",
                    has_rounds_ ? "round" : "trial"),
        study.file());
    // Now, since the solver may write to some of these files.
    const bool has_other_data = std::ranges::any_of(read_study(study.file()).data_of_check, [&](const auto& file) {
      return hash_of_data(file.first) != file.second;
    });
    const TuningSite site{request_, store_, problem_, entrant_, metric_, *pool, study};
    if (has_rounds_) {
      run_rounds(site, takes_new_seeds() ? std::vector<CaseRef>() : cases_, most_runs);
    } else {
      run_trials(site, cases_);
    }
    check_best(site, fresh, has_other_data);
    return read_study(study.file());
  }

 private:
  bool takes_new_seeds() const {
    const CasesRequest& cases = request_.cases;
    return !cases.seeds && !cases.inputs && !cases.count && !rules_.listed_seeds();
  }

  // With only --timeout, a study of trials is continued if there is one.
  void choose_inputs_and_method() {
    constexpr std::size_t kSamples = 3;
    has_rounds_ = request_.runs || !request_.by.empty();
    cases_ = has_rounds_ && takes_new_seeds() ? FreshCases(store_, problem_, request_.cases.filter).take(kSamples)
                                              : choose_cases(workspace_, store_, problem_, request_.cases);
    settle_formulas(store_, rules_, {&entrant_, 1}, cases_);
    settle_speeds(workspace_, rules_, {&entrant_, 1}, sample_inputs(store_, cases_), request_.solving);
    if (has_rounds_ || request_.trials) return;
    const fs::path of_trials = workspace_.studies_folder() / (study_name(false) + ".db");
    has_rounds_ = !fs::exists(of_trials) || read_study(of_trials).has_rounds;
  }

  // Made before the first trial, so that a night's tuning cannot end in an error.
  std::vector<CaseRef> choose_fresh_cases() {
    constexpr std::size_t kFewestByDefault = 30;
    constexpr std::size_t kFewestForVerdict = 10;
    const std::size_t runs = request_.runs.value_or(3000);
    const std::size_t count =
        request_.fresh_cases.value_or(has_rounds_ ? std::min(std::max(runs / 30, kFewestByDefault), runs / 6)
                                                  : std::max(cases_.size(), kFewestByDefault));
    if (count == 0) return {};
    try {
      std::vector<CaseRef> fresh = FreshCases(store_, problem_, request_.cases.filter, cases_).take(count);
      if (fresh.size() >= std::min(count, kFewestForVerdict)) return fresh;
      throw InputError("too few inputs are left for the final check. Tune on fewer --seeds");
    } catch (const InputError& error) {
      throw InputError(error.what() + std::string("\nTo tune without the check on fresh cases, give --fresh 0."));
    }
  }

  std::size_t runs_beside(std::size_t fresh_cases) const {
    constexpr std::size_t kProbes = 4;  // that ask the solver about itself
    if (!request_.runs) return std::numeric_limits<std::size_t>::max();
    const std::size_t others = fresh_cases * (request_.by.empty() ? 2 : 3) + kProbes;
    if (*request_.runs >= others + kRunsPerInput) return *request_.runs - others;
    throw UsageError(
        fmt::format("--runs must be at least {}, since it includes the final check", others + kRunsPerInput));
  }

  void check_solver(const std::vector<CaseRef>& fresh) const {
    if (request_.by.empty()) return;
    require_readable_features(rules_, request_.by, sample_inputs(store_, concatenated(cases_, fresh)));
    std::vector<std::string> numbers;
    for (const auto& [key, range] : space_.ranges) {
      if (range.kind != SearchRange::Kind::kChoice) numbers.push_back(key);
    }
    require_reading_after_input(workspace_, rules_, entrant_, numbers);
  }

  KeyValues description(bool has_rounds) const {
    KeyValues aspects = describe_entrant(with_parameters(entrant_, space_.defaults), problem_, workspace_.root());
    std::string inputs =
        has_rounds && takes_new_seeds() ? rules_.generator_fingerprint() + request_.cases.filter.text() : "";
    for (const CaseRef& input : inputs.empty() ? cases_ : std::vector<CaseRef>())
      inputs += content_hash(store_.input(input.id));
    aspects.insert(
        {{"search space", describe_space(space_)}, {"cases", content_hash(inputs)}, {"metric", kMetricNames[metric_]}});
    const std::string features =
        json_line({mapped(request_.by, &Expression::text), mapped(request_.by, &Expression::edges)});
    if (has_rounds) aspects[kMethodAspect] = request_.by.empty() ? "regression" : "regression by features";
    if (!request_.by.empty()) aspects["features"] = features;
    return aspects;
  }

  std::string study_name(bool has_rounds) const {
    const std::string strategy = entrant_.solver.spec.strategy.value_or("");
    const std::string stem = problem_.key.name + (is_problem_name(strategy) ? "-" + strategy : "");
    if (!request_.name) return usual_study_name(stem, description(has_rounds), workspace_.studies_folder());
    if (is_problem_name(*request_.name)) return *request_.name;
    throw UsageError(quote(*request_.name) + " cannot be a study's name; " + kProblemNameRule);
  }

  // The formulas must have values for the `fresh` cases too.
  nlohmann::json opening_for_rounds(const std::vector<CaseRef>& fresh) const {
    KeyValues start = space_.defaults;
    std::erase_if(start, [&](const auto& entry) {
      const SearchRange& range = space_.ranges.at(entry.first);
      return range.kind == SearchRange::Kind::kChoice ? !range.holds(entry.second) : !parse_real(entry.second);
    });
    const auto others = mapped(fresh, [&](const CaseRef& input) {
      return numbers_of(request_.by, store_.features(input.id, rules_.feature_reader()), input.description());
    });
    return {{"start", start},
            {"others", others},
            {"names", mapped(request_.by, &Expression::as_operand)},
            {"edges", mapped(request_.by, &Expression::edges)},
            {"runs_per_input", kRunsPerInput},
            {"is_declared", solver_.declared.has_value()}};
  }

  // A run is named, since `prev` or `best` may soon be another.
  StudyUsage usage() const {
    const SolverRequest& asked = request_.solving.solvers.front();
    const SolverSpec& spec = entrant_.solver.spec;
    std::vector<std::string> option;
    if (spec.strategy) option = {"--strategy", *spec.strategy};
    if (asked.command) option = {"--cmd", *asked.command};
    if (asked.main) option = {"--main", *asked.main};
    if (asked.run) option = {"--run", find_run(workspace_, store_, *asked.run).name};
    StudyUsage usage{.command = request_.command,
                     .solver = shell_join(concatenated({problem_.key.name}, option)),
                     .fixed = spec.parameters,
                     .settings = request_.solving.problem.settings,
                     .ranges = {},
                     .can_be_bundled = spec.is_built_in || can_be_bundled(entrant_.solver.snapshot->recipe().main),
                     .needs_run_to_bundle = asked.main.has_value()};
    for (const auto& [key, range] : space_.ranges) usage.ranges[key] = range.text();
    return usage;
  }

  std::string hash_of_data(const std::string& path) const { return hash_of_file(workspace_.root() / path); }

  // The same check is not repeated, since one of many would succeed by chance. With other data it is not the same.
  void check_best(const TuningSite& site, const std::vector<CaseRef>& fresh, bool has_other_data) const {
    const StoredStudy study = read_study(site.study.file());
    const bool is_checked = study.check && study.check->cases >= fresh.size() && !has_other_data;
    if (fresh.empty() || (study.best() == 0 && !has_rounds_) || is_checked) return;
    if (has_other_data) say("A data file has changed since the final check, so that check runs again.");
    std::vector<KeyValues> sides{study.trials.at(study.best()).parameters, space_.defaults};
    if (study.has_formulas()) sides.push_back(study.constants);
    const auto entrant_of = [&](const KeyValues& side) {
      return with_parameters(entrant_, side, solver_.declared.value_or(Parameters()));
    };
    FreshCheck check = check_on(site, mapped(sides, entrant_of), fresh);
    check.trial = study.best();
    nlohmann::json stored = to_stored(check);
    for (const std::string& path : mentioned_data(entrant_.solver)) stored["data"][path] = hash_of_data(path);
    site.study.note("check", stored);
  }

  const Workspace& workspace_;
  const TuningRequest& request_;
  const ChosenProblem problem_ = workspace_.problem(request_.solving.problem);
  const Problem& rules_ = *problem_.rules;
  const ReadySolver solver_ =
      prepare_solvers(workspace_, problem_, request_.solving.solvers, SolverUse::kTuning).front();
  Entrant entrant_{solver_.frozen, choose_conditions(workspace_, problem_, request_.solving.conditions.front())};
  const SearchSpace space_ =
      make_search_space({solver_.declared, request_.space, problem_.config.space, entrant_.solver.spec.parameters,
                         request_.order, problem_.config.order});
  Store store_ = workspace_.open_store(Store::IfMissing::kCreate);
  const Metric metric_ = workspace_.metric(problem_.key.name);
  bool has_rounds_ = false;
  std::vector<CaseRef> cases_;  // only samples, if each round takes new seeds
};

}  // namespace

Entrant with_parameters(Entrant entrant, const KeyValues& parameters, const Parameters& declared) {
  SolverSpec& spec = entrant.solver.spec;
  for (const auto& [key, value] : parameters) {
    if (std::exchange(spec.parameters[key], value) == value) continue;
    spec.formulas.erase(key);
    if (is_formula(value)) spec.formulas[key] = range_of_formula(declared, key, value);
  }
  return entrant;
}

std::vector<Slot> slots_of(const std::vector<CaseRef>& cases) {
  return mapped(cases, [&](const CaseRef& input) { return Slot{&input - cases.data(), input}; });
}

std::string failure_text(const CaseRef& input, const Result& result) {
  return fmt::format("{} on {}: {}", kVerdictNames[result.verdict], input.description(), result.message);
}

StoredStudy tune_solver(const Workspace& workspace, const TuningRequest& request) {
  return Tuner(workspace, request).run();
}

}  // namespace ahc
