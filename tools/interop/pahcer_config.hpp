// pahcer_config.toml, as pahcer 0.3 reads it.
#pragma once

#include <filesystem>

#include "support/vocabulary.hpp"

namespace ahc {

inline constexpr const char* kPahcerConfigFile = "pahcer_config.toml";

// No shell reads a step. Its words are relative to its folder, but its redirections to the project's.
struct PahcerStep {
  std::vector<std::string> words;  // the program first
  std::filesystem::path folder{};
  std::filesystem::path input{};  // empty if not redirected
  std::filesystem::path output{};
  bool is_timed = false;
  std::size_t line = 0;
};

struct PahcerConfig {
  std::string file;
  std::string name{};
  Objective objective = Objective::kMaximise;
  std::optional<std::string> score_pattern{};  // unless it is the one that pahcer sets up
  Seed first_seed = 0;
  Seed last_seed = 0;
  std::optional<int> threads{};
  std::filesystem::path project{};
  std::filesystem::path results{};
  std::vector<PahcerStep> compile_steps{};
  std::vector<PahcerStep> test_steps{};

  // The step that runs the solver, by itself or under a tester. There always is one.
  const PahcerStep& solving_step() const;

  // The path of the inputs, with {SEED} or {SEED04} in it. Empty if the solving step names none.
  std::filesystem::path input_pattern() const;
};

// Every folder and redirection in the result is relative to `base`.
PahcerConfig parse_pahcer_config(const Text& text, const std::filesystem::path& base);
PahcerConfig read_pahcer_config(const std::filesystem::path& file, const std::filesystem::path& base);

bool has_pahcer_seed(const std::string& word);
std::string with_pahcer_seed(const std::string& pattern, Seed seed);

}  // namespace ahc
