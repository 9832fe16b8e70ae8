// A workspace's ahc.toml. Every key is optional, and so is the file.
#pragma once

#include <cctype>
#include <filesystem>

#include "core/internal/parameter.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

// The tools of a contest that is not built in. Commands and paths are relative to the workspace.
struct ContestTools {
  std::optional<Objective> objective;
  std::optional<std::string> generator;        // with {seeds} or {seed}
  KeyValues generator_options;                 // how it spells a setting, where that is not --KEY
  std::optional<std::string> generator_table;  // the option that makes it print each input's features as CSV
  std::optional<std::string> seed_line;        // a line of {seeds}, where that is more than {seed}
  std::optional<std::string> inputs;         // in place of a generator: a folder in which NNNN.txt stands for seed NNNN
  std::optional<std::string> scorer;         // with {input} and {answer}
  std::optional<std::string> tester;         // with {solver}; it makes the problem interactive
  std::optional<std::string> visualizer;     // with {input} and {answer}; the scorer if there is none
  std::optional<std::string> score_pattern;  // RE2
  std::optional<Score> score_scale;          // a power of ten that scores are multiplied by, before they are rounded
  std::optional<bool> zero_is_valid;         // whether a score of 0 can be an accepted answer's
  std::optional<std::string> tools_build;    // a shell command that brings the tools up to date
  std::vector<std::string> tool_sources;     // it runs only when these files and folders have changed
  std::vector<std::string> tool_files;       // more files and folders that scores or inputs depend on
  std::vector<std::string> features;         // names for the numbers on an input's first line
  std::optional<std::string> feature_script;  // with {input}; prints NAME=NUMBER
};

// One table [problems.NAME].
struct ProblemConfig {
  std::optional<std::string> solver;    // a shell command, run in the workspace
  std::optional<std::string> strategy;  // given to the solver when the command line names none
  KeyValues parameters;                 // likewise, under those of --param
  bool bare_parameters = false;         // each parameter is also passed under its own name
  KeyValues space;                      // the ranges that `ahc tune` searches; see search_range.hpp
  std::vector<std::string> order;       // lists of parameters that `ahc tune` keeps in rising order
  std::optional<std::string> build;     // a shell command, run before that solver is
  std::vector<std::string> include;     // more folders of headers, for the build and the bundle
  std::optional<std::string> main;      // the source file that `ahc bundle` takes
  std::vector<std::string> freeze;      // more files and folders that the solver needs
  std::optional<std::string> seeds;     // a SET
  std::optional<double> time_limit;
  std::optional<double> time_allowance;  // a solver that is late by no more than this is scored
  std::optional<std::int64_t> memory_limit;
  std::optional<Metric> metric;
  KeyValues settings;                       // under those of --set
  std::optional<std::string> debug_solver;  // what `ahc run --debug` uses in place of `solver` and `build`
  std::optional<std::string> debug_build;
  std::optional<std::string> answers;         // the folder in which the latest answers are left
  std::optional<std::string> errors;          // likewise, for standard error
  std::optional<std::string> web_visualizer;  // the URL of the contest's page, or the path of a saved copy
  ContestTools tools;
  std::size_t line = 0;  // of the table's header
};

struct Config {
  std::optional<std::string> problem;  // the default
  std::optional<Metric> metric;        // for problems that name none
  std::optional<int> jobs;
  std::optional<std::string> library_url;  // where the library is published, for bundles
  std::optional<std::string> judge;        // a file that overrides facts about the judge
  std::map<std::string, ProblemConfig> problems;
  std::size_t problem_line = 0;
};

inline constexpr const char* kConfigFile = "ahc.toml";
inline constexpr int kConfigVersion = 1;
inline constexpr std::size_t kLargestConfig = kMebibyte;
inline constexpr std::int64_t kLargestMemoryLimitMib = std::int64_t{1} << 24;

// A name becomes part of file names, and must not be taken for a seed or an option.
inline constexpr const char* kProblemNameRule = "use letters, digits, '-' and '_', and start with a letter";
bool is_problem_name(const std::string& name);

// Throws InputError, with the line, for a key or a value that it does not know.
Config parse_config(const Text& text);

// An empty Config if there is no such file.
Config read_config(const std::filesystem::path& path);

// A parameter reaches a solver as the variable AHC_PARAM_<KEY>, and a shell drops variables with unusual names.
inline void check_parameter_key(std::string_view key) {
  if (key.empty() || !std::ranges::all_of(key, [](unsigned char byte) { return std::isalnum(byte) || byte == '_'; })) {
    throw InputError("a parameter's key may have only letters, digits and _, not " + quote(key));
  }
}

inline bool is_formula(std::string_view value) { return value.starts_with('{') && value.ends_with('}'); }

// Throws InputError unless each is declared, and is a formula or has a value that it may have.
inline void check_parameters(const Parameters& declared, const KeyValues& given) {
  for (const auto& [key, value] : given) {
    std::vector<std::string> keys;
    for (const Parameter& parameter : declared) {
      if (parameter.key == key && !is_formula(value)) parameter.check(value);
      if (std::ranges::count(keys, parameter.key) == 0) keys.push_back(parameter.key);
    }
    if (std::ranges::count(keys, key) == 0) throw InputError(unknown_name("parameter", key, keys));
  }
}

}  // namespace ahc
