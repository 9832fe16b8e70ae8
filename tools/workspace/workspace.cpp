#include "workspace/workspace.hpp"

#include <mutex>

#include "problems/external/external_problem.hpp"
#include "problems/registry.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "workspace/tool_versions.hpp"

namespace ahc {
namespace {

fs::path existing_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw InputError({folder.native()}, "there is no such folder");
  return fs::canonical(folder);
}

void warn_of_rescued_copies(const fs::path& database) {
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(database.parent_path(), no_folder)) {
    if (!file.native().starts_with(database.native() + kRescueSuffix)) continue;
    warn(fmt::format("{} has the results of a database that was removed or replaced. Rename it to {}, or remove it",
                     fs::proximate(file).native(), database.filename().native()));
  }
}

}  // namespace

bool is_built_in_name(const std::string& name) { return std::ranges::count(built_in_problem_names(), name) > 0; }

fs::path nearest_workspace() {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    if (fs::exists(folder / kConfigFile)) return folder;
    if (folder == folder.root_path()) return fs::current_path();
  }
}

Workspace::Workspace(const fs::path& root, std::optional<Metric> metric)
    : root_(existing_folder(root)), config_(read_config(root_ / kConfigFile)), metric_(metric) {}

Workspace Workspace::watched() const {
  Workspace copy = *this;
  copy.config_ = read_config(existing_folder(root_) / kConfigFile);
  copy.use_ = Store::Use::kWatch;
  return copy;
}

Checkout Workspace::checkout() const {
  return {worktree(), line_from_git({"symbolic-ref", "--short", "HEAD"}, root_),
          line_from_git({"rev-parse", "HEAD"}, root_), false, id_of_worktree(worktree())};
}

std::optional<Workspace> Workspace::main_checkout(const std::string& problem) const {
  if (worktree().empty() || !fs::exists(worktrees_.main / kConfigFile)) return std::nullopt;
  Workspace main = *this;
  main.root_ = worktrees_.main;
  main.config_ = read_config(main.root_ / kConfigFile);
  return main.has_problem(problem) ? std::optional(main) : std::nullopt;
}

fs::path Workspace::private_folder(const fs::path& folder) const {
  if (std::error_code reported_by_its_user; use_ == Store::Use::kWork) {
    make_results_folder(folder.parent_path());
    fs::create_directory(folder, reported_by_its_user);
  }
  keep_from_others(folder);
  return folder;
}

Store Workspace::open_store(Store::IfMissing if_missing) const {
  static std::once_flag is_prepared;
  std::call_once(is_prepared, [&] {
    if (fs::exists(database_file())) warn_if_git_tracks(database_file());
    warn_of_rescued_copies(database_file());
    for (const fs::path& worktree : worktrees_.linked) move_to_shared_results(worktree);
  });
  Store store(database_file(), if_missing, use_);
  if (!unsaved_versions_.empty() && fs::exists(database_file()))
    store.remember_tool_versions(std::exchange(unsaved_versions_, {}));
  return store;
}

std::vector<std::string> Workspace::problem_names() const {
  std::vector<std::string> names = built_in_problem_names();
  for (const auto& [name, table] : config_.problems) {
    if (!is_built_in_name(name)) names.push_back(name);
  }
  return names;
}

bool Workspace::has_problem(const std::string& name) const { return std::ranges::count(problem_names(), name) > 0; }

std::optional<std::string> Workspace::default_problem() const {
  if (config_.problem && has_problem(*config_.problem)) return config_.problem;
  if (config_.problem) {
    throw InputError({kConfigFile, config_.problem_line}, unknown_name("problem", *config_.problem, problem_names()));
  }
  const auto line_if_contest = [](const auto& table) { return is_built_in_name(table.first) ? 0 : table.second.line; };
  const auto last = std::ranges::max_element(config_.problems, {}, line_if_contest);
  if (last != config_.problems.end() && !is_built_in_name(last->first)) return last->first;
  if (config_.problems.size() == 1) return config_.problems.begin()->first;
  return std::nullopt;
}

void Workspace::ask_for_problem(std::string_view asker, std::string_view example) const {
  throw InputError(fmt::format(
      "{} needs a problem, but neither the command nor {} names one. Go to your contest's folder, add the contest "
      "with ahc init, or name a problem ({}) as in `{}`",
      asker, kConfigFile, fmt::join(problem_names(), ", "), example));
}

ProblemConfig Workspace::config_of(const std::string& problem) const {
  const auto table = config_.problems.find(problem);
  return table == config_.problems.end() ? ProblemConfig{} : table->second;
}

std::unique_ptr<Problem> Workspace::make_rules(const ChosenProblem& chosen) const {
  const std::string& name = chosen.key.name;
  const ContestTools& tools = chosen.config.tools;
  if (!has_problem(name)) throw InputError(unknown_name("problem", name, problem_names()));
  if (!chosen.is_built_in) {
    VersionedContest contest = make_contest(*this, chosen, use_);
    // Each checkout builds its own programs. They count as the same if those of the main checkout were seen first.
    const bool is_new = use_ == Store::Use::kWork && !contest.new_versions.empty();
    if (is_new && problem_of_main_checkout(name, chosen.settings)) contest = make_contest(*this, chosen, use_);
    if (use_ == Store::Use::kWork) unsaved_versions_.merge(contest.new_versions);
    try {
      if (!unsaved_versions_.empty() && fs::exists(database_file())) open_store();
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): for the commands that need it to report
    }
    return std::move(contest.rules);
  }
  if (tools.objective || tools.generator || tools.scorer || tools.tester || tools.score_scale) {
    throw InputError({kConfigFile, chosen.config.line},
                     name + " is the name of a built-in problem. Give your contest another name");
  }
  return make_built_in_problem(name, chosen.settings);
}

ChosenProblem Workspace::problem(ProblemRequest request) const {
  if (!request.name) request.name = default_problem();
  const std::string name = request.name.value_or(built_in_problem_names().front());
  if (!request.name && is_terminal(Stream::kErrors)) {
    say(fmt::format("No problem is named in the command or in {}. The built-in default is {}.", kConfigFile, name));
  }
  request.settings.merge(config_of(name).settings);
  ChosenProblem chosen = problem_with_only(name, request.settings);
  chosen.may_build_solver = request.may_build_solver;
  chosen.is_assumed = !request.name;
  return chosen;
}

ChosenProblem Workspace::problem_with_only(const std::string& name, const KeyValues& settings) const {
  ChosenProblem chosen{{name, ""}, is_built_in_name(name), config_of(name), settings};
  chosen.rules = make_rules(chosen);
  chosen.key.tools = chosen.rules->tools_fingerprint();
  if (!chosen.is_built_in) chosen.key.tools = latest_fingerprint(*this, chosen.key.tools);
  return chosen;
}

std::optional<ChosenProblem> Workspace::problem_of_main_checkout(const std::string& name,
                                                                 const KeyValues& settings) const {
  const std::optional<Workspace> main = main_checkout(name);
  if (!main) return std::nullopt;
  open_store(Store::IfMissing::kCreate);
  try {
    return main->problem({name, settings});
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("a worktree needs the tools of the main checkout, {}: {}", main->root_.native(), error.what()));
  }
}

ChosenProblem Workspace::problem_of(const Run& run) const {
  ChosenProblem chosen = problem_with_only(run.problem.name, run.conditions.settings);
  if (chosen.key == run.problem) return chosen;
  throw InputError(fmt::format("the tools of {} have changed since the run {}. To score it again, use ahc rescore",
                               run.problem.name, quote(run.name)));
}

BuildSite Workspace::build_site(const ChosenProblem& problem) const {
  return {root_, work_folder() / "built-solvers", problem.config.include, problem.may_build_solver};
}

FeatureReader Workspace::feature_reader(const std::string& problem) const {
  return is_built_in_name(problem) ? FeatureReader{} : external::feature_reader_of(config_of(problem).tools, root_);
}

Metric Workspace::metric(const std::string& problem) const {
  if (metric_) return *metric_;
  return config_of(problem).metric.value_or(config_.metric.value_or(Metric::kAbsolute));
}

}  // namespace ahc
