#include "workspace/solvers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/registry.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/mirror.hpp"
#include "snapshot/taking.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "support/usage_error.hpp"
#include "support/work_folder.hpp"
#include "workspace/run_names.hpp"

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

SolverSpec own_solver_spec(const ChosenProblem& problem) {
  if (problem.config.solver) return {.command = *problem.config.solver};
  if (!problem.is_built_in) {
    throw InputError(fmt::format("{} has no solver yet. Give --cmd, or set `solver` in ahc.toml", problem.key.name));
  }
  return {.command = shell_quote(sibling_program(problem.key.name + "_solver").native()), .is_built_in = true};
}

// Any other would take the question for a case, and might spend the whole time limit on it.
bool knows_the_question(const FrozenSolver& solver) {
  return solver.spec.is_built_in || mentions_setting(solver, setting::kList);
}

// It is asked as it would be run, since it may need its settings in order to start.
Listing listing_of_frozen(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver) {
  const WorkFolder scratch(workspace.work_folder());
  const Mirror mirror(solver, {workspace.root(), scratch.path() / "mirror"});
  return ask_for_listing(mirror.job(solver, {problem.judges_limits()}, *problem.rules).solver);
}

void say_what_stays_live(const Run& run, const FrozenSolver& solver) {
  const auto is_program = [](const StoredFile& file) { return file.is_runnable() && is_machine_code(file.content); };
  if (!solver.spec.runs_in_frozen_folder && std::ranges::any_of(solver.snapshot->files(), is_program)) return;
  if (solver.snapshot->recipe().workspace.empty()) {
    warn(quote(run.name) +
         " is from an older release, which saved only the listed files. The solver reads the current version of all "
         "other files");
  } else {
    say(quote(run.name) +
        " runs its saved code. Data files, code outside the workspace, and code at an absolute path are read in their "
        "current version");
  }
}

void warn_of_repeats_in(const std::vector<Parameter>& parameters) {
  const std::vector<std::string> warnings = repeated_key_warnings(parameters);
  for (const std::string& warning : std::set(warnings.begin(), warnings.end())) warn(warning);
}

class SolverGatherer {
 public:
  SolverGatherer(const Workspace& workspace, const ChosenProblem& problem, SolverUse use)
      : workspace_(workspace), problem_(problem), use_(use) {}

  std::vector<ReadySolver> gather(const std::vector<SolverRequest>& requests) {
    std::vector<Candidate> candidates;
    candidates.reserve(requests.size());
    for (const SolverRequest& request : requests) candidates.push_back(candidate_for(request));
    const std::vector<SolverChoice> choices = choose_solvers(problem_.config, candidates);
    if (use_ != SolverUse::kOneCase) warn_of_repeated_keys(choices);
    std::vector<ReadySolver> solvers;
    solvers.reserve(choices.size());
    for (const SolverChoice& choice : choices) {
      solvers.push_back({{choice.solver, source_of(requests[choice.candidate]).solver.snapshot}, choice.declared});
    }
    return solvers;
  }

 private:
  struct Source {
    FrozenSolver solver;
    std::optional<Listing> listing{};
  };

  Candidate candidate_for(const SolverRequest& request) {
    Source& source = source_of(request);
    if (!source.listing && (request.is_for_own_solver() || (request.run && request.overrides_defaults()))) {
      source.listing = listing_of(workspace_, problem_, source.solver);
    }
    Candidate candidate{request, source.solver.spec, source.listing.value_or(Listing{})};
    if (use_ == SolverUse::kTuning && candidate.listing.strategies.empty()) {
      const SolverSpec unchecked = choose_solvers(problem_.config, {candidate}).front().solver;
      candidate.listing = listing_of_frozen(workspace_, problem_, {unchecked, source.solver.snapshot});
    }
    return candidate;
  }

  // The requests of a sweep share one.
  Source& source_of(const SolverRequest& request) {
    const std::pair key(request.run, request.command);
    if (const auto found = sources_.find(key); found != sources_.end()) return found->second;
    if (request.run) return sources_[key] = {solver_of_run(*request.run)};
    return sources_[key] = {
               frozen(request.command ? SolverSpec{.command = *request.command} : own_solver_spec(problem_))};
  }

  FrozenSolver solver_of_run(const std::string& word) const {
    const Store store = workspace_.open_store();
    const Run run = find_run(workspace_, store, word);
    if (run.problem.name != problem_.key.name) {
      throw InputError(
          fmt::format("{} is a run of {}, not of {}", quote(run.name), run.problem.name, problem_.key.name));
    }
    FrozenSolver solver = solver_to_run_again(store, run);
    say_what_stays_live(run, solver);
    return solver;
  }

  FrozenSolver frozen(const SolverSpec& spec) const {
    FrozenSolver solver =
        take_snapshot({spec, problem_.config, workspace_.build_site(problem_), use_ == SolverUse::kRuns});
    if (spec.is_built_in) warn_if_older_than_sources(solver.spec.program, problem_.key.name);
    return solver;
  }

  const Workspace& workspace_;
  const ChosenProblem& problem_;
  SolverUse use_;
  std::map<std::pair<std::optional<std::string>, std::optional<std::string>>, Source> sources_;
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
  return take_snapshot({own_solver_spec(problem), problem.config, workspace.build_site(problem)});
}

std::vector<StrategyInfo> strategies_of_own_solver(const Workspace& workspace, const ProblemRequest& request) {
  const ChosenProblem problem = workspace.problem(request);
  std::vector<StrategyInfo> strategies = listing_of(workspace, problem, own_solver(workspace, problem)).strategies;
  if (strategies.empty()) throw InputError("the solver of " + problem.key.name + " does not list its strategies");
  std::vector<Parameter> all;
  for (const StrategyInfo& strategy : strategies)
    all.insert(all.end(), strategy.parameters.begin(), strategy.parameters.end());
  warn_of_repeats_in(all);
  return strategies;
}

Listing listing_of(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver) {
  return knows_the_question(solver) ? listing_of_frozen(workspace, problem, solver) : Listing{};
}

FrozenSolver solver_to_run_again(const Store& store, const Run& run) {
  if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no solver to run");
  return store.solver_of(run);
}

FrozenSolver solver_with_sources(const Store& store, const Run& run) {
  FrozenSolver solver = store.solver_of(run);
  if (solver.snapshot->files().empty()) throw InputError("the run " + quote(run.name) + " has no sources");
  return solver;
}

void warn_of_repeated_keys(const std::vector<SolverChoice>& choices) {
  std::vector<Parameter> all;
  for (const SolverChoice& choice : choices) {
    if (choice.declared) all.insert(all.end(), choice.declared->begin(), choice.declared->end());
  }
  warn_of_repeats_in(all);
}

}  // namespace ahc
