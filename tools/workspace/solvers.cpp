#include "workspace/solvers.hpp"

#include <ranges>

#include "core/settings.hpp"
#include "snapshot/solver_site.hpp"
#include "snapshot/taking.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "workspace/debug_solver.hpp"
#include "workspace/formulas.hpp"
#include "workspace/main_file.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

// In a build tree, forgetting to rebuild would pair an old binary's scores with new sources.
void warn_if_older_than_sources(const fs::path& program, const std::string& problem) {
  const fs::path library = shared_folder() / "solver";
  if (!fs::is_symlink(library) || !fs::is_directory(library / problem)) return;
  for (const std::string& folder : {problem, std::string("search"), std::string("core")}) {
    for (const fs::path& file : fs::recursive_directory_iterator(library / folder)) {
      const bool is_source = file.extension() == ".hpp" || file.extension() == ".cpp";
      if (!is_source || fs::last_write_time(file) <= fs::last_write_time(program)) continue;
      return warn(
          fmt::format("{} is older than {}. Rebuild it", program.filename().native(), file.filename().native()));
    }
  }
}

SolverSpec own_solver_spec(const ChosenProblem& problem, const ProblemConfig& config) {
  if (config.solver) return {.command = *config.solver};
  if (!problem.is_built_in) {
    throw InputError(fmt::format("{} has no solver yet. Give --cmd, or set `solver` in ahc.toml", problem.key.name));
  }
  return {.command = shell_quote(sibling_program(problem.key.name + "_solver").native()), .is_built_in = true};
}

// A solver that heeds a setting has its name in its code.
bool mentions_setting(const StoredFile& file, const char* name) {
  return file.is_used_by_solver() && file.content.find(name) != std::string::npos;
}

// Any other would take the question for a case, and might spend the whole time limit on it.
bool knows_the_question(const FrozenSolver& solver) {
  return solver.spec.is_built_in || std::ranges::any_of(solver.snapshot->files(), [](const StoredFile& file) {
           return mentions_setting(file, setting::kList);
         });
}

// A program on the library reads both, and few others do.
bool is_on_library(const FrozenSolver& solver) {
  return std::ranges::any_of(solver.snapshot->files(), [&](const StoredFile& file) {
    return (file.role == FileRole::kFrozen || !solver.snapshot->recipe().compile.words.empty()) &&
           is_machine_code(file.content) && mentions_setting(file, setting::kWork) &&
           mentions_setting(file, setting::kList);
  });
}

// With umask 077, or in a folder that git ignores, the user would find out only when it is too late.
void warn_if_all_is_private(const FrozenSolver& solver, const fs::path& workspace) {
  const std::vector<StoredFile>& files = solver.snapshot->files();
  const auto is_saved = [&](const std::string& path) { return std::ranges::count(files, path, &StoredFile::path) > 0; };
  if (solver.spec.is_built_in || !solver.snapshot->recipe().built_program.empty() || is_saved(kConfigFile) ||
      !fs::exists(workspace / kConfigFile))
    return;
  const Runtime runtime(solver.command(), workspace);
  std::vector<std::string> left_out;
  for (const auto& [name, is_regular] : list_folder(workspace)) {
    if (!name.starts_with('.') && is_source_code(name) && runtime.may_load(name) && !is_saved(name))
      left_out.push_back(name);
  }
  if (left_out.empty()) return;
  warn("these files are not saved with the run, because git ignores them or only you may read them: " +
       short_list_of(left_out) + ". If the solver needs one, list it under `freeze` in ahc.toml");
}

FrozenSolver snapshot_of(const SolverSpec& spec, const Workspace& workspace, const ChosenProblem& problem,
                         const ProblemConfig& config, bool is_for_many_cases) {
  FrozenSolver solver = take_snapshot({spec, config, workspace.build_site(problem), is_for_many_cases});
  solver.spec.keeps_own_margin = is_on_library(solver);
  const bool is_asked_in_copy = !spec.is_built_in && !solver.spec.keeps_own_margin && knows_the_question(solver);
  if (is_asked_in_copy && !is_for_many_cases) return snapshot_of(spec, workspace, problem, config, true);
  if (is_for_many_cases) warn_if_all_is_private(solver, workspace.root());
  return solver;
}

// It is asked as it would be run, since it may need its settings in order to start. A solver that may take the question
// for a case is asked in a copy, so that what it writes then does no harm.
Listing listing_of_frozen(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver) {
  const auto ask = [&](Command start) {
    return ask_for_listing(solver_job(std::move(start), solver.spec, {problem.judges_limits()}, *problem.rules).solver);
  };
  if (solver.spec.is_built_in || (solver.spec.keeps_own_margin && !solver.spec.runs_in_private_copy)) {
    const SolverSite site(solver, workspace.root(), SolverSite::Use::kOneCase);
    return ask(site.start().command);
  }
  const WorkFolder scratch(workspace.work_folder());
  const FileTree tree{workspace.root(), scratch.path() / "copy"};
  lay_out_copy(*solver.snapshot, tree);
  return ask(command_in_copy(solver, tree));
}

std::shared_ptr<const PassedCase> passed_case_of(const Store& store, const Run& run) {
  const auto is_accepted = [](const CaseResult& entry) { return entry.result.verdict == Verdict::kAccepted; };
  const std::optional<CaseResult> passed = first_where(store.results(run).cases, is_accepted);
  if (!passed) return nullptr;
  const bool has_answer =
      store.has_outputs(run.id, passed->position) && !store.outputs(run, passed->position).answer.empty();
  SolverSpec spec = run.solver;
  spec.variables_of_case = formula_values(formulas_of(spec), store.features(passed->input.id, {}), "a stored case");
  return std::make_shared<const PassedCase>(
      PassedCase{spec, run.conditions, store.input(passed->input.id), has_answer});
}

class SolverGatherer {
 public:
  SolverGatherer(const Workspace& workspace, const ChosenProblem& problem, SolverUse use)
      : workspace_(workspace), problem_(problem), use_(use) {}

  std::vector<ReadySolver> gather(const std::vector<SolverRequest>& requests) {
    const auto candidates = mapped(requests, [&](const SolverRequest& request) { return candidate_for(request); });
    retake_those_without_build();
    const std::vector<SolverChoice> choices = choose_solvers(problem_.config, candidates);
    warn_of_unchecked_settings(choices);
    return mapped(choices, [&](const SolverChoice& choice) {
      const FrozenSolver& source = source_of(requests[choice.candidate]).solver;
      return ReadySolver{{choice.solver, source.snapshot, source.passed}, choice.declared};
    });
  }

 private:
  struct Source {
    FrozenSolver solver;
    ProblemConfig config{};  // that it was built with
    std::optional<Listing> listing{};
  };

  Candidate candidate_for(const SolverRequest& request) {
    if (const std::string option = request.main ? "--main" : "--cmd";
        (request.command || request.main) && problem_.is_assumed)
      workspace_.ask_for_problem(option, "ahc batch PROBLEM " + option + " ...");
    Source& source = source_of(request);
    if (!source.listing && (request.is_for_own_solver() || request.main || request.overrides_defaults())) {
      source.listing = listing_of(workspace_, problem_, source.solver);
    }
    Candidate candidate{request, source.solver.spec, source.listing.value_or(Listing{})};
    if (use_ == SolverUse::kTuning && request.space.empty()) candidate.request.space = problem_.config.space;
    if (use_ == SolverUse::kTuning && candidate.listing.strategies.empty()) {
      const SolverSpec unchecked = choose_solvers(problem_.config, {candidate}).front().solver;
      candidate.listing = listing_of_frozen(workspace_, problem_, {unchecked, source.solver.snapshot});
    }
    return candidate;
  }

  // Another solver's build may have changed the workspace's code since. That would pass for an edit.
  void retake_those_without_build() {
    const auto was_built = [](const Source& source) { return !source.solver.snapshot->recipe().build.empty(); };
    if (std::ranges::none_of(std::views::values(new_sources_), was_built)) return;
    for (Source& source : std::views::values(new_sources_)) {
      if (!was_built(source)) source.solver = frozen(source.solver.spec, source.config).solver;
    }
  }

  // The requests of a sweep share one.
  Source& source_of(const SolverRequest& request) {
    if (const auto& run = request.run)
      return old_sources_.contains(*run) ? old_sources_.at(*run) : old_sources_[*run] = {solver_of_run(*run)};
    const std::pair key(request.main, request.command);
    if (const auto found = new_sources_.find(key); found != new_sources_.end()) return found->second;
    if (request.command) return new_sources_[key] = frozen({.command = *request.command}, problem_.config);
    ProblemConfig config = request.main ? config_with_main(workspace_, problem_, *request.main) : problem_.config;
    if (use_ == SolverUse::kDebugging) use_debug_solver(workspace_, problem_, config);
    SolverSpec spec = own_solver_spec(problem_, config);
    if (request.main) spec.main = *config.main;
    return new_sources_[key] = frozen(spec, config);
  }

  FrozenSolver solver_of_run(const std::string& word) const {
    const Store store = workspace_.open_store();
    const Run run = find_run(workspace_, store, word);
    if (run.problem.name != problem_.key.name) {
      throw InputError(
          fmt::format("{} is a run of {}, not of {}", quote(run.name), run.problem.name, problem_.key.name));
    }
    FrozenSolver solver = solver_to_run_again(store, run);
    solver.spec.runs_in_private_copy = true;
    return solver;
  }

  Source frozen(const SolverSpec& spec, const ProblemConfig& config) const {
    const FrozenSolver solver =
        snapshot_of(spec, workspace_, problem_, config, use_ == SolverUse::kRuns || use_ == SolverUse::kTuning);
    if (spec.is_built_in) warn_if_older_than_sources(solver.spec.program, problem_.key.name);
    return {solver, config};
  }

  const Workspace& workspace_;
  const ChosenProblem& problem_;
  SolverUse use_;
  std::map<std::pair<std::optional<std::string>, std::optional<std::string>>, Source> new_sources_;
  std::map<std::string, Source> old_sources_;  // by the word for their run
};

}  // namespace

std::vector<ReadySolver> prepare_solvers(const Workspace& workspace, const ChosenProblem& problem,
                                         const std::vector<SolverRequest>& requests, SolverUse use) {
  std::vector<ReadySolver> solvers = SolverGatherer(workspace, problem, use).gather(requests);
  if (use == SolverUse::kRuns || solvers.size() == 1) return solvers;
  throw UsageError(
      fmt::format("this command takes one solver, not {}. {}", solvers.size(),
                  use == SolverUse::kTuning ? "Give the values to try with --space" : "To run several, use ahc batch"));
}

FrozenSolver own_solver(const Workspace& workspace, const ChosenProblem& problem) {
  return snapshot_of(own_solver_spec(problem, problem.config), workspace, problem, problem.config, false);
}

std::vector<StrategyInfo> strategies_of_own_solver(const Workspace& workspace, const ProblemRequest& request) {
  const ChosenProblem problem = workspace.problem(request);
  std::vector<StrategyInfo> strategies = listing_of(workspace, problem, own_solver(workspace, problem)).strategies;
  if (strategies.empty()) throw InputError("the solver of " + problem.key.name + " does not list its strategies");
  return strategies;
}

Listing listing_of(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver) {
  return knows_the_question(solver) ? listing_of_frozen(workspace, problem, solver) : Listing{};
}

FrozenSolver solver_to_run_again(const Store& store, const Run& run) {
  if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no solver to run");
  FrozenSolver solver = store.solver_of(run);
  solver.passed = passed_case_of(store, run);
  return solver;
}

FrozenSolver solver_with_sources(const Store& store, const Run& run) {
  FrozenSolver solver = store.solver_of(run);
  if (solver.snapshot->files().empty()) throw InputError("the run " + quote(run.name) + " has no sources");
  return solver;
}

}  // namespace ahc
