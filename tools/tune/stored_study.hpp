// Reads a study's trials from its file, without Optuna, while `ahc tune` may be writing it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "support/vocabulary.hpp"

namespace ahc {

struct StoredTrial {
  KeyValues parameters;
  double gain;
  bool is_pruned;
  std::size_t cases;
  std::size_t failures;
};

struct StoredStudy {
  std::string problem{};
  Objective objective = Objective::kMaximise;
  Metric metric = Metric::kAbsolute;
  std::vector<StoredTrial> trials{};  // by number

  std::size_t best() const;  // as Standing has it; 0 if there is no trial
};

// Throws InputError, naming the file, if it is not a study of `ahc tune`.
StoredStudy read_study(const std::filesystem::path& file);

}  // namespace ahc
