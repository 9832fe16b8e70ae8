#include "cli/parts/solver_choice.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "cli/parts/run_names.hpp"
#include "snapshot/freezing.hpp"
#include "snapshot/solver_listing.hpp"
#include "snapshot/sources.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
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
          fmt::format("{} is older than {}; rebuild it", program.filename().native(), file.filename().native()));
    }
  }
}

bool declares(const StrategyInfo& strategy, const std::string& key) {
  const auto has_key = [&](const Parameter& parameter) { return parameter.key == key; };
  return std::any_of(strategy.parameters.begin(), strategy.parameters.end(), has_key);
}

SolverSpec own_solver_spec(const ChosenProblem& problem) {
  if (problem.config.solver) return {.command = *problem.config.solver};
  if (!problem.is_built_in) {
    throw InputError(fmt::format("{} has no solver yet: give --cmd, or set `solver` in ahc.toml", problem.key.name));
  }
  return {.command = shell_quote(sibling_program(problem.key.name + "_solver").native()), .is_built_in = true};
}

class SolverChooser {
 public:
  SolverChooser(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments, Sources sources)
      : workspace_(workspace), problem_(problem), arguments_(arguments), sources_(sources) {}

  std::vector<FrozenSolver> choose() {
    const auto is_new = [](const SolverRequest& request) { return !request.run; };
    if (std::ranges::any_of(requests_, is_new)) workspace_.build_solver(problem_);
    std::vector<FrozenSolver> solvers;
    for (const SolverRequest& request : requests_) {
      FrozenSolver solver = solver_for(request);
      for (const auto& [key, value] : request.parameters) solver.spec.parameters[key] = value;
      const bool is_own = !request.run && !request.command;
      if (is_own && !listing_->empty() && !settle(request, solver.spec)) continue;
      solvers.push_back(std::move(solver));
    }
    return solvers;
  }

 private:
  FrozenSolver solver_for(const SolverRequest& request) {
    if (request.run) return solver_of_run(*request.run);
    return request.command ? frozen({.command = *request.command}) : own_solver(request);
  }

  FrozenSolver solver_of_run(const std::string& word) const {
    const Store store = workspace_.open_store();
    const Run run = find_run(workspace_, store, arguments_, word);
    if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no solver to run");
    if (run.problem.name != problem_.key.name) {
      throw InputError(
          fmt::format("{} is a run of {}, not of {}", quote(run.name), run.problem.name, problem_.key.name));
    }
    return store.solver_of(run);
  }

  FrozenSolver own_solver(const SolverRequest& request) {
    const ProblemConfig& config = problem_.config;
    FrozenSolver solver = frozen(own_solver_spec(problem_));
    if (!listing_) {
      if (solver.spec.is_built_in) warn_if_older_than_sources(solver.spec.program, problem_.key.name);
      listing_ = listing_of_own_solver(workspace_, problem_);
    }
    solver.spec.strategy = request.strategy ? request.strategy : config.strategy;
    // Another strategy than the configured one has other parameters.
    if (solver.spec.strategy == config.strategy) solver.spec.parameters = config.parameters;
    return solver;
  }

  FrozenSolver frozen(const SolverSpec& spec) {
    if (const auto done = by_command_.find(spec.command); done != by_command_.end()) return done->second;
    FrozenSolver solver = freeze(spec, workspace_.root(), problem_.config.freeze);
    if (sources_ == Sources::kSave) {
      std::vector<StoredFile> files = collect_sources(shared_folder() / "solver", FileRole::kLibrary);
      files.insert(files.end(), solver.files->begin(), solver.files->end());
      for (StoredFile& file : collect_sources(workspace_.root(), FileRole::kSource)) files.push_back(std::move(file));
      solver.files = std::make_shared<std::vector<StoredFile>>(std::move(files));
    }
    return by_command_[spec.command] = solver;
  }

  // In `--strategy beam,greedy --param width=10,20`, the width is beam's alone, and greedy runs once.
  // Returns false for such a repeat.
  bool settle(const SolverRequest& request, SolverSpec& spec) {
    const StrategyInfo& strategy = listed_strategy(*listing_, spec.strategy);
    if (spec.is_built_in) spec.strategy = strategy.name;
    const auto belongs_to_another = [&](const auto& parameter) {
      const auto takes_it = [&](const SolverRequest& other) {
        return other.strategy && other.parameters.contains(parameter.first) &&
               declares(listed_strategy(*listing_, other.strategy), parameter.first);
      };
      return !declares(strategy, parameter.first) && std::any_of(requests_.begin(), requests_.end(), takes_it);
    };
    const bool lost_some = std::erase_if(spec.parameters, belongs_to_another) > 0;
    check_parameters_of(strategy, spec.parameters);
    return settled_.emplace(request.group, strategy.name, spec.parameters).second || !lost_some;
  }

  const Workspace& workspace_;
  const ChosenProblem& problem_;
  const Arguments& arguments_;
  Sources sources_;
  std::vector<SolverRequest> requests_ = solver_requests(arguments_);
  std::optional<std::vector<StrategyInfo>> listing_;  // of the own solver, once that is asked for
  std::map<std::string, FrozenSolver> by_command_;
  std::set<std::tuple<std::size_t, std::string, KeyValues>> settled_;
};

}  // namespace

std::vector<FrozenSolver> choose_solvers(const Workspace& workspace, const ChosenProblem& problem,
                                         const Arguments& arguments, Sources sources) {
  return SolverChooser(workspace, problem, arguments, sources).choose();
}

FrozenSolver choose_one_solver(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments,
                               const char* advice) {
  const std::vector<FrozenSolver> solvers = choose_solvers(workspace, problem, arguments, Sources::kSkip);
  if (solvers.size() > 1)
    throw UsageError(fmt::format("this command takes one solver, not {}; {}", solvers.size(), advice));
  return solvers.front();
}

std::vector<StrategyInfo> listing_of_own_solver(const Workspace& workspace, const ChosenProblem& problem) {
  const SolverSpec own = own_solver_spec(problem);
  // Any other would take the question for a case, and might spend the whole time limit on it.
  if (!own.is_built_in && !mentions_setting(freeze(own, workspace.root(), {}), setting::kList)) return {};
  return ask_for_listing({words_to_run(own.command), workspace.root()});
}

}  // namespace ahc::cli
