// A study as its file has it. It is read without Optuna, while `ahc tune` may be writing it.
#pragma once

#include <nlohmann/json.hpp>

#include "stats/pairing.hpp"
#include "support/files.hpp"

namespace ahc {

// A trial, or a round with the parameters after it.
struct StoredTrial {
  KeyValues parameters;
  double gain;
  bool is_pruned;
  std::size_t cases;
  std::size_t failures;
};

// See findings.py.
struct ParameterFinding {
  std::string key;
  double stake = 0;  // in any unit, but the same for all
  std::string end;   // of its range, if the best value is near one
  std::string x;
  bool is_log = false;
  std::vector<std::string> labels;  // of a choice
  std::vector<std::array<double, 2>> points;
};

// How the study was asked for.
struct StudyUsage {
  std::string command;  // without its budget
  std::string solver;   // the problem and the options that name the solver
  KeyValues fixed;      // the parameters that are not tuned
  KeyValues settings;
  KeyValues ranges;
  bool can_be_bundled = false;
  bool needs_run_to_bundle = false;
};

struct RivalOutcome {
  PairedGain gain{};
  std::size_t failures = 0;
};

// The best parameters on cases that they were not chosen on.
struct FreshCheck {
  std::size_t trial = 0;
  std::size_t cases = 0;
  std::vector<RivalOutcome> rivals{};  // the defaults, and the best constants if there are formulas
  std::size_t failures = 0;
  std::size_t late = 0;
  std::string first_failure{};
};

struct StoredStudy {
  fs::path file{};
  std::string problem{};
  Objective objective = Objective::kMaximise;
  Metric metric = Metric::kAbsolute;
  bool has_rounds = false;
  bool has_features = false;          // of --by
  std::vector<StoredTrial> trials{};  // by number
  KeyValues constants{};              // the best ones, after the last round
  std::vector<ParameterFinding> findings{};
  std::optional<StudyUsage> usage{};  // an earlier release stored none
  std::optional<FreshCheck> check{};  // of the best trial
  KeyValues data_of_check{};          // hashes of the solver's data files after it; an earlier release stored none

  std::size_t best() const;  // as Standing has it, or the last round; 0 if there is none
  std::size_t cases_run() const;
  bool has_formulas() const { return has_rounds && !trials.empty() && trials.back().parameters != constants; }
};

// Throws InputError, naming the file, if it is not a study of `ahc tune`.
StoredStudy read_study(const fs::path& file);

nlohmann::json to_stored(const StudyUsage& usage);
nlohmann::json to_stored(const FreshCheck& check);

}  // namespace ahc
