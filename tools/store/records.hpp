// What the results database holds, as values. docs/formats.md describes the tables.
#pragma once

#include <memory>
#include <unordered_map>

#include "store/snapshot.hpp"
#include "worker/job.hpp"

namespace ahc {

using CaseId = std::int64_t;
using RunId = std::int64_t;
using BestScores = std::unordered_map<CaseId, Score>;

enum class Verdict : std::uint8_t {
  kAccepted,
  kWrongAnswer,
  kTimeLimit,
  kMemoryLimit,
  kRuntimeError,
  kOutputLimit,
  kInternalError,  // the scorer or the machine failed; it says nothing of the solver
};
inline constexpr EnumNames<Verdict, 7> kVerdictNames{"verdict", {"AC", "WA", "TLE", "MLE", "RE", "OLE", "IE"}};

// Cases with different tools are never compared.
struct ProblemKey {
  std::string name;
  std::string tools;

  bool operator==(const ProblemKey&) const = default;
};

// A case, and where it came from.
struct CaseRef {
  CaseId id = 0;
  std::optional<Seed> seed{};
  std::string file{};  // if it was not generated

  std::string label() const { return seed ? std::to_string(*seed) : file; }
  std::string description() const { return seed ? "seed " + label() : file; }
};

struct Result {
  Verdict verdict = Verdict::kAccepted;
  std::optional<Score> score{};  // only if accepted, and not always then
  Usage usage{};
  std::string message{};
  std::string host{};
  ReportedValues reported{};  // the solver's `[DATA]` lines, and then the tester's or the scorer's values

  bool is_judged() const { return verdict != Verdict::kInternalError; }
  bool is_failure() const { return is_judged() && verdict != Verdict::kAccepted; }
  bool is_late(const Limits& limits) const { return verdict == Verdict::kAccepted && usage.exceeds(limits.seconds); }
};

// A case in a run's plan.
struct Slot {
  std::int64_t position = 0;
  CaseRef input{};
};

struct CaseResult : Slot {
  Result result{};
};

struct Outputs {
  std::string answer;
  std::string errors;
  std::string messages{};  // what the tester or the scorer printed beside the score
};

// What a parameter's declaration allows, for the value of its formula.
struct FormulaRange {
  double low = std::numeric_limits<double>::lowest();
  double high = std::numeric_limits<double>::max();
  bool is_whole = false;
};

struct SolverSpec {
  std::string command{};  // as the user gave it; empty for an imported run
  bool is_built_in = false;
  std::optional<std::string> strategy{};
  KeyValues parameters{};
  std::string program{};  // the file that the command starts
  std::string program_hash{};
  bool runs_in_private_copy = false;  // even if the workspace has the same code, as an old run's solver does
  bool keeps_own_margin = false;      // under the time limit, so that coming close to it is no surprise
  bool has_bare_parameters = false;   // each parameter is also passed under its own name
  std::string main{};                 // the file of --main

  std::map<std::string, FormulaRange> formulas{};  // the parameters that are; an earlier release took braces as text
  KeyValues variables_of_case{};                   // not stored; see workspace/formulas.hpp
};

// Where a run was made.
struct Checkout {
  std::string worktree{};  // the workspace's folder, if that is in a linked git worktree
  std::string branch{};
  std::string commit{};
  bool has_other_tools = false;  // than the main checkout had then
  std::string worktree_id{};     // a worktree may move, and another may take its folder
};

// What all the solvers of a batch run under.
struct Conditions {
  Limits limits{};
  std::optional<std::int64_t> work{};
  std::optional<std::uint64_t> rng_seed{};
  KeyValues settings{};  // the problem's
  int jobs = 1;
  bool has_fresh_seeds = false;               // as in a duel, so that no other run has its cases
  std::string where{};                        // the condition that chose the cases
  std::string inputs{};                       // the folder that they came from, if not from seeds
  std::optional<double> announced_seconds{};  // the time limit that the solver is told, if it is not the real one

  // The contest when the run was made. An older release did not record it.
  std::optional<std::vector<std::string>> differences{};  // as options; a run that has some is an experiment
  std::string default_seeds{};

  std::string
      environment{};  // a short hash of the variables that the solver inherited; empty in an older release's run
  Checkout checkout{};
  double judges_speed = 1;  // of this machine's, as it was calibrated then

  double relative_speed() const { return limits.speed / judges_speed; }
  bool is_unscaled() const { return limits.speed == 1 && judges_speed != 1; }  // although it was calibrated
};

// A case that a solver has finished before. If it now fails there, it lacks a file.
struct PassedCase {
  SolverSpec spec;
  Conditions conditions;
  std::string input;
  bool has_answer;
};

// The runs of a sweep share their snapshot.
struct FrozenSolver {
  SolverSpec spec;
  std::shared_ptr<const Snapshot> snapshot;
  std::shared_ptr<const PassedCase> passed{};  // only for an old run's

  const std::string& command() const {
    return snapshot->recipe().command.empty() ? spec.command : snapshot->recipe().command;
  }
};

inline constexpr std::string_view kRescoreOrigin = "rescore:";
inline constexpr std::string_view kBestsOrigin = "pahcer-bests:";
inline constexpr std::string_view kPublishedOrigin = "published-bests:";

struct Run {
  RunId id = 0;
  std::string name{};
  ProblemKey problem{};
  Objective objective = Objective::kMaximise;
  std::int64_t created = 0;  // seconds since 1970
  std::string comment{};
  bool counts_for_best = true;
  std::string origin{};  // for a run that was imported or scored again, what from
  SolverSpec solver{};
  Conditions conditions{};
  std::size_t planned = 0;
  bool is_bundled = false;
  RunId solver_id = 0;     // shared by the runs of one solver with one strategy and the same parameters
  std::string snapshot{};  // its hash

  // An id alone may be another run's, once the database has been replaced.
  bool is_same_as(const Run& other) const { return id == other.id && created == other.created && name == other.name; }
  bool is_comparable_with(const Run& other) const { return problem == other.problem && objective == other.objective; }

  // Such a run has scores, but no solver, limits or answers.
  bool is_imported() const { return solver.command.empty(); }

  std::string word_in_commands() const { return name.starts_with('-') ? std::to_string(id) : name; }

  // The same for a run and its copies under other tools.
  std::string origin_of_results() const {
    return origin.empty() ? std::string(kRescoreOrigin) + std::to_string(id) : origin;
  }

  RunId original_id() const {
    return origin.starts_with(kRescoreOrigin) ? std::stoll(origin.substr(kRescoreOrigin.size())) : id;
  }

  // pahcer's or a contest's table of best scores. It counts for the bests, but no one solver reached its scores.
  bool is_table_of_bests() const { return origin.starts_with(kBestsOrigin) || origin.starts_with(kPublishedOrigin); }
};

inline std::vector<std::string> names_of_runs(const std::vector<Run>& runs) {
  std::vector<std::string> names(runs.size());
  std::ranges::transform(runs, names.begin(), &Run::name);
  return names;
}

// Under these tools, the title `best` went to the run's solver without a comparison.
struct TitleGrant {
  RunId run;
  std::string tools;
  RunId newest;  // of all runs, at that time
  bool is_by_hand;
};

struct RunResults {
  Run run;
  std::vector<CaseResult> cases;  // the finished ones, in the plan's order
};

// One judged result. Its bytes are stored as they are, so a change here needs a migration that empties score_sheets.
struct CaseScore {
  explicit CaseScore(const Result& result = {}, const Slot& slot = {});

  std::uint32_t id;    // a CaseId
  std::uint32_t name;  // stays the same if a seed or a file gives another input
  Score points;
  std::uint32_t position;
  std::uint16_t host;  // a hash of its name
  Verdict verdict;
  bool has_score;

  bool is_failure() const { return verdict != Verdict::kAccepted; }
};

// For CaseScore::name.
std::uint32_t short_name_of(const CaseRef& input);

// The mean of the values that are there.
struct Mean {
  double sum = 0;
  std::size_t count = 0;

  void add(std::optional<double> value) {
    sum += value.value_or(0);
    count += value.has_value();
  }

  std::optional<double> value() const {
    if (count == 0) return std::nullopt;
    return sum / static_cast<double>(count);
  }
};

struct SheetTotals {
  std::vector<CaseId> unscored{};  // those with an internal error
  std::size_t late = 0;            // accepted, but only within the time allowance
  Mean wall_ms{};
  double slowest_ms = 0;
  std::int64_t peak_kib = 0;
  std::map<std::string, Mean> reported{};     // of the values that are numbers
  std::vector<std::string> reported_order{};  // those names, as they were first printed
};

// What tables need of a run, at 24 bytes a case. The database keeps each sheet ready, for long histories.
struct ScoreSheet {
  std::vector<CaseScore> cases{};  // in the plan's order
  SheetTotals totals{};

  void add(const CaseResult& entry, const Limits& limits);
  std::size_t accepted() const;
};

struct RunScores {
  Run run;
  ScoreSheet sheet{};
};

}  // namespace ahc
