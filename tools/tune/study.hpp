// An Optuna study in its own SQLite file, reached through optuna_driver.py.
#pragma once

#include <nlohmann/json.hpp>

#include "batch/pool.hpp"
#include "tune/space.hpp"

namespace ahc {

// One set of parameters, and how it did on the study's cases.
struct Trial {
  std::size_t number = 0;  // 0 is the defaults
  KeyValues parameters{};
  std::vector<std::optional<Result>> results{};  // by case; a pruned trial lacks some
  double gain = 0;  // over the defaults: that of the trial it raced, plus its mean gain over that one

  std::size_t cases_run() const {
    return std::ranges::count_if(results, [](const auto& result) { return result.has_value(); });
  }
  bool is_pruned() const { return cases_run() < results.size(); }
  std::size_t failures() const {
    return std::ranges::count_if(results, [](const auto& result) { return result && result->is_failure(); });
  }
};

// What the finished trials of a study add up to.
struct Standing {
  std::size_t trials = 0;
  std::size_t pruned = 0;
  std::size_t cases_run = 0;
  std::optional<Trial> best{};  // never a pruned one; the earliest of equals

  void add(const Trial& trial);
};

inline constexpr const char* kMethodAspect = "method";

class Study {
 public:
  // Opens or makes FOLDER/NAME.db. `setup` describes all that its trials must share to be comparable.
  // Throws InputError if Optuna is missing, or if the study is in use or was begun with another setup.
  // If `setup` has kMethodAspect, the study has rounds in place of trials, and rounds.py gets `for_rounds`.
  Study(const std::filesystem::path& folder, const std::string& name, SearchSpace space, const KeyValues& setup,
        std::uint64_t sampler_seed, nlohmann::json for_rounds);

  const SearchSpace& space() const { return space_; }
  const Standing& standing() const { return standing_; }
  const std::filesystem::path& file() const { return file_; }

  // Parameters to try next. Several may be out at once.
  KeyValues ask();

  // Stores a finished trial, whole or not at all.
  void tell(const Trial& trial);

  // Stores what stored_study.hpp reads.
  void note(const std::string& name, const nlohmann::json& value);

  nlohmann::json request(const nlohmann::json& message);

 private:
  void start_driver();

  std::filesystem::path file_;
  SearchSpace space_;
  Descriptor lock_;
  std::unique_ptr<Process> driver_;
  Standing standing_;
};

bool is_study_running(const fs::path& file);  // in another process

// By aspect, in words or as a hash. Trials can be compared if none differs; the number of jobs or hosts may.
KeyValues describe_entrant(const Entrant& defaults, const ChosenProblem& problem, const fs::path& workspace);

// The workspace's data files that the solver's code names. They are no part of a study's identity, as it may write
// them.
std::vector<std::string> mentioned_data(const FrozenSolver& solver);
std::string describe_space(const SearchSpace& space);

// `stem` and a hash, so that the same command finds its study again, and any change to it begins another.
std::string usual_study_name(const std::string& stem, KeyValues description, const fs::path& studies);

}  // namespace ahc
