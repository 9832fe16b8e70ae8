#include "workspace/run_names.hpp"

#include <algorithm>
#include <set>

#include "core/numbers.hpp"
#include "stats/selection.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

std::vector<Run> comparable_with_last(const Store& store) {
  std::vector<Run> runs = store.runs();
  if (runs.empty()) throw InputError("this workspace has no runs yet; make one with ahc batch");
  const Run last = runs.back();
  std::erase_if(runs, [&](const Run& run) { return run.problem != last.problem || run.objective != last.objective; });
  return runs;
}

Run run_among(const std::vector<Run>& runs, const std::string& word) {
  if (word == "last" && !runs.empty()) return runs.back();
  if (word == "prev" && runs.size() > 1) return runs[runs.size() - 2];
  if (word == "last" || word == "prev") {
    throw InputError(fmt::format("there is no run '{}': the workspace has {} so far", word, runs.size()));
  }
  std::vector<std::string> names;
  for (const Run& run : runs) {
    if (run.name == word || parse_integer<RunId>(word) == run.id) return run;
    names.push_back(run.name);
  }
  throw InputError(unknown_name("run", word, names));
}

template <class IsTaken>
std::string first_free(const std::string& wanted, IsTaken is_taken) {
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}-{}", wanted, number);
  return name;
}

bool means_another_run(const std::string& name) {
  return name == "last" || name == "prev" || name == "best" || parse_integer<RunId>(name);
}

// The script if there is one, so that `python3 a.py` is "a".
std::string program_label(const FrozenSolver& solver) {
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == FileRole::kFrozen) return fs::path(file.path).stem();
  }
  return fs::path(split_shell_line(solver.spec.command).words.at(0).text).filename();
}

}  // namespace

Run find_run(const Workspace& workspace, const Store& store, const std::string& word) {
  return find_runs(workspace, store, {word}).front();
}

std::vector<Run> find_runs(const Workspace& workspace, const Store& store, const std::vector<std::string>& words) {
  const auto best = [&] {
    std::vector<Run> runs = comparable_with_last(store);
    std::erase_if(runs, [](const Run& run) { return !run.counts_for_best; });
    if (runs.empty()) throw InputError("every run is kept out of the bests");
    return runs[load_scoreboard(store, runs, workspace.metric(runs.front().problem.name)).champion()];
  };
  const std::vector<Run> all = store.runs_and_tables_of_bests();
  std::vector<Run> found;
  std::set<RunId> seen;
  for (const std::string& word : words) {
    Run run = word == "best" ? best() : run_among(word == "last" || word == "prev" ? store.runs() : all, word);
    if (seen.insert(run.id).second) found.push_back(std::move(run));
  }
  return found;
}

Comparison find_comparison(const Workspace& workspace, const Store& store, const ComparisonRequest& request) {
  std::vector<Run> runs =
      request.runs.empty() ? comparable_with_last(store) : find_runs(workspace, store, request.runs);
  std::size_t baseline = 0;
  if (request.baseline) {
    const Run named = find_run(workspace, store, *request.baseline);
    baseline = std::ranges::find(runs, named.id, &Run::id) - runs.begin();
    if (baseline == runs.size()) runs.push_back(named);
  }
  Scoreboard board = load_scoreboard(store, runs, workspace.metric(runs.front().problem.name), request.filter);
  if (!request.baseline && request.runs.empty()) baseline = board.champion();
  return {std::move(board), baseline};
}

CaseResult find_case(const Store& store, const Run& run, const CaseName& name) {
  const auto& [seed, file] = name;
  for (const CaseResult& entry : store.results(run).cases) {
    // Inputs from a folder have no seed, but 0007.txt is what a user means by 7 there.
    const auto number =
        entry.input.seed ? entry.input.seed : parse_integer<Seed>(fs::path(entry.input.file).stem().native());
    if (seed ? number == seed : entry.input.file == file) return entry;
  }
  throw InputError(fmt::format("the run {} has no finished case {}", quote(run.name),
                               seed ? fmt::format("with seed {}", *seed) : quote(file)));
}

void check_run_name(const std::string& name) {
  constexpr std::size_t kLongestName = 200;
  if (means_another_run(name)) throw InputError("a run cannot be named " + quote(name) + ", which means another run");
  if (name.empty() || name.size() > kLongestName || printable(name) != name) {
    throw InputError(
        fmt::format("a run's name is 1 to {} bytes of printable UTF-8, not {}", kLongestName, quote(name)));
  }
}

std::string free_run_name(const Store& store, const std::string& wanted) {
  return first_free(means_another_run(wanted) || wanted.empty() ? "run-" + wanted : printable(wanted),
                    [&](const std::string& name) { return store.has_run_named(name); });
}

std::vector<std::string> solver_labels(const std::vector<FrozenSolver>& solvers) {
  std::vector<std::string> labels;
  std::set<std::string> taken;
  for (const FrozenSolver& solver : solvers) {
    std::string label = solver.spec.strategy.value_or(program_label(solver));
    for (const auto& parameter : solver.spec.parameters) {
      const auto tells_apart = [&](const FrozenSolver& other) {
        const auto theirs = other.spec.parameters.find(parameter.first);
        const bool agrees = theirs != other.spec.parameters.end() && *theirs == parameter;
        return other.spec.strategy == solver.spec.strategy && !agrees;
      };
      if (std::any_of(solvers.begin(), solvers.end(), tells_apart))
        label += "-" + parameter.first + "=" + parameter.second;
    }
    labels.push_back(first_free(printable(label), [&](const std::string& name) { return taken.contains(name); }));
    taken.insert(labels.back());
  }
  return labels;
}

}  // namespace ahc
