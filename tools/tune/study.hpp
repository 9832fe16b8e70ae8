// An Optuna study in its own SQLite file, reached through scripts/optuna_driver.py.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "support/process.hpp"
#include "tune/space.hpp"
#include "tune/trial.hpp"

namespace ahc {

// What the finished trials of a study add up to.
struct Standing {
  std::size_t trials = 0;
  std::size_t pruned = 0;
  std::size_t cases_run = 0;
  std::optional<Trial> best{};  // never a pruned one; the earliest of equals

  void add(const Trial& trial);
};

class Study {
 public:
  // Opens or makes FOLDER/NAME.db. `setup` describes all that its trials must share to be comparable.
  // Throws InputError if Optuna is missing, or if the study is in use or was begun with another setup.
  Study(const std::filesystem::path& folder, const std::string& name, SearchSpace space, const KeyValues& setup,
        std::uint64_t sampler_seed);

  const SearchSpace& space() const { return space_; }
  const Standing& standing() const { return standing_; }
  const std::filesystem::path& file() const { return file_; }

  // Parameters to try next. Several may be out at once.
  KeyValues ask();

  // Stores a finished trial, whole or not at all.
  void tell(const Trial& trial);

 private:
  void start_driver();
  nlohmann::json request(const nlohmann::json& message);

  std::filesystem::path file_;
  SearchSpace space_;
  Descriptor lock_;
  std::optional<Process> driver_;
  Standing standing_;
};

// The same text for the same ranges and defaults.
std::string describe_space(const SearchSpace& space);

}  // namespace ahc
