// The folder that a command works in, its configuration, and the problem that the command is about.
#pragma once

#include "build/solver_build.hpp"
#include "config/config.hpp"
#include "problems/problem.hpp"
#include "store/own_files.hpp"
#include "store/store.hpp"
#include "support/git_rules.hpp"

namespace ahc {

struct ProblemRequest {
  std::optional<std::string> name{};
  KeyValues settings{};  // these override those of ahc.toml
  bool may_build_solver = true;
};

inline Limits limits_of(const ProblemConfig& config, double usual_seconds) {
  constexpr std::int64_t kUsualMemoryMib = 1024;
  return {config.time_limit.value_or(usual_seconds), config.memory_limit.value_or(kUsualMemoryMib)};
}

struct ChosenProblem {
  ProblemKey key{};
  bool is_built_in = false;
  ProblemConfig config{};
  KeyValues settings{};  // those of ahc.toml and of --set
  std::unique_ptr<Problem> rules{};
  bool may_build_solver = true;
  bool is_assumed = false;       // neither the command nor ahc.toml names a problem
  bool has_other_tools = false;  // than the main checkout; probe_tools finds that out

  Limits judges_limits() const { return limits_of(config, rules->time_limit()); }
};

bool is_built_in_name(const std::string& name);

// The nearest folder upward that holds ahc.toml, or else the current one.
std::filesystem::path nearest_workspace();

class Workspace {
 public:
  // `metric` overrides those of ahc.toml.
  explicit Workspace(const std::filesystem::path& root, std::optional<Metric> metric = {});

  // The workspace with ahc.toml as it is now, for one who only looks: no result is written, and no tool is built.
  Workspace watched() const;

  const std::filesystem::path& root() const { return root_; }
  const Config& config() const { return config_; }

  // All git worktrees use the database and the studies of the main checkout. The other folders are their own.
  std::string worktree() const { return worktrees_.main == root_ ? "" : root_; }  // empty in the main checkout
  Checkout checkout() const;
  std::optional<Workspace> main_checkout(const std::string& problem) const;  // if it is another, and has the problem
  std::filesystem::path results_folder() const { return root_ / "results"; }
  std::filesystem::path database_file() const { return worktrees_.main / "results/ahc.db"; }

  // Asking for one of these makes results/, unless it is watched. Each use has its own folder in work/.
  std::filesystem::path studies_folder() const { return private_folder(database_file().replace_filename("studies")); }
  std::filesystem::path work_folder() const { return private_folder(results_folder() / "work"); }
  std::filesystem::path tools_stamp(const std::string& name) const { return work_folder() / "built-tools" / name; }

  Store open_store(Store::IfMissing if_missing = Store::IfMissing::kActEmpty) const;

  OwnFiles own_files() const { return OwnFiles(results_folder()); }

  bool has_problem(const std::string& name) const;
  ProblemConfig config_of(const std::string& problem) const;

  // The one that ahc.toml gives, or its last contest, or its only table.
  std::optional<std::string> default_problem() const;

  // For what the user brings, which may belong to any contest. Throws InputError.
  [[noreturn]] void ask_for_problem(std::string_view asker, std::string_view example) const;

  // Without a name: the default, or else the first built-in problem. Builds a contest's tools if they are out of date.
  ChosenProblem problem(ProblemRequest request) const;

  // For a case that was run earlier: the settings that ahc.toml has now must not change how it is read.
  ChosenProblem problem_with_only(const std::string& name, const KeyValues& settings) const;

  // Its tools are built if need be.
  std::optional<ChosenProblem> problem_of_main_checkout(const std::string& name, const KeyValues& settings) const;

  // The problem as `run` saw it. Throws InputError if its tools have changed since.
  ChosenProblem problem_of(const Run& run) const;

  BuildSite build_site(const ChosenProblem& problem) const;

  // As ahc.toml defines them now.
  FeatureReader feature_reader(const std::string& problem) const;

  // The absolute score, unless another is set.
  Metric metric(const std::string& problem) const;

 private:
  std::filesystem::path private_folder(const std::filesystem::path& folder) const;
  void move_to_shared_results(const std::filesystem::path& worktree) const;
  std::vector<std::string> problem_names() const;
  std::unique_ptr<Problem> make_rules(const ChosenProblem& chosen) const;

  std::filesystem::path root_;
  Config config_;
  Worktrees worktrees_ = worktrees_of(root_);
  std::optional<Metric> metric_;
  Store::Use use_ = Store::Use::kWork;
  mutable KeyValues unsaved_versions_;  // of tools; they wait until there is a database
};

}  // namespace ahc
