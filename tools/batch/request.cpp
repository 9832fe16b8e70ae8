#include "batch/request.hpp"

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "workspace/contest.hpp"

namespace ahc {

std::string hash_of_environment() {
  constexpr std::size_t kDigits = 8;
  std::vector<std::string> variables = environment_with({});
  std::ranges::sort(variables);
  return content_hash(fmt::format("{}", fmt::join(variables, "\n"))).substr(0, kDigits);
}

Conditions choose_conditions(const Workspace& workspace, const ChosenProblem& problem, const ConditionsRequest& request,
                             const Filter& where) {
  if (!request.time_limit) warn_of_long_time_limit("time_limit in ahc.toml", problem.config.time_limit);
  const Contest contest = contest_of(workspace, problem.key.name);
  const Limits& judges = contest.limits;
  const bool has_leeway = request.work && !request.time_limit;
  Conditions conditions{.limits = {request.time_limit.value_or(judges.seconds * (has_leeway ? kLeewayForWork : 1)),
                                   request.memory_limit_mib.value_or(judges.memory_mib),
                                   request.time_allowance.value_or(judges.allowance)},
                        .work = request.work,
                        .rng_seed = request.rng_seed,
                        .settings = problem.settings,
                        .jobs = choose_jobs(workspace, request.jobs),
                        .where = where.text(),
                        .announced_seconds = has_leeway ? std::optional(judges.seconds) : std::nullopt};
  conditions.judges_speed = judges_speed();
  if (request.speed != kUnscaled) conditions.limits.speed = conditions.judges_speed * request.speed.value_or(1);
  relate_to_contest(conditions,
                    contest_of(workspace.main_checkout(problem.key.name).value_or(workspace), problem.key.name));
  conditions.environment = hash_of_environment();
  return conditions;
}

void warn_of_long_time_limit(std::string_view origin, std::optional<double> seconds) {
  constexpr double kLikelyMilliseconds = 500;
  if (seconds.value_or(0) < kLikelyMilliseconds) return;
  warn(fmt::format("{0} is in seconds, so {1} is {2:.0f} minutes. For {1} ms, write {3}", origin, *seconds,
                   *seconds / 60, *seconds / 1e3));
}

int choose_jobs(const Workspace& workspace, std::optional<int> requested) {
  return requested.value_or(workspace.config().jobs.value_or(physical_cores()));
}

std::vector<Entrant> prepare_entrants(const Workspace& workspace, const ChosenProblem& problem,
                                      const SolvingRequest& request, const Filter& where) {
  const Checkout checkout = workspace.checkout();
  const auto all = mapped(request.conditions, [&](const ConditionsRequest& wanted) {
    Conditions conditions = choose_conditions(workspace, problem, wanted, where);
    conditions.checkout = checkout;
    return conditions;
  });
  std::vector<Entrant> entrants;
  for (const ReadySolver& solver : prepare_solvers(workspace, problem, request.solvers, SolverUse::kRuns)) {
    for (const Conditions& conditions : all) entrants.push_back({solver.frozen, conditions});
  }
  return entrants;
}

namespace {

// The script if there is one, so that `python3 a.py` is "a". For `cargo run`, the program that Cargo made.
fs::path file_behind(const FrozenSolver& solver) {
  if (!solver.spec.main.empty()) return solver.spec.main;
  if (solver.command() != solver.spec.command && !solver.spec.program.empty())
    return fs::path(solver.spec.program).filename();
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == FileRole::kFrozen) return file.path;
  }
  return fs::path(split_shell_line(solver.spec.command).words.at(0).text).filename();
}

// A main file is named after its folder. So is a file whose name another of the solvers has.
std::string program_label(const Entrant& entrant, const std::vector<Entrant>& all) {
  const fs::path file = file_behind(entrant.solver);
  const fs::path above = (entrant.conditions.checkout.worktree / file).lexically_normal().parent_path();
  std::string folder = (above.filename() == "src" ? above.parent_path() : above).filename();
  const auto is_namesake = [&](const Entrant& other) {
    return file_behind(other.solver) != file && file_behind(other.solver).stem() == file.stem();
  };
  if (folder.empty() || folder == "..") return file.stem();
  if (file.stem() == "main") return folder;
  return (std::ranges::any_of(all, is_namesake) ? folder + "-" : "") + file.stem().native();
}

// What a list of values can change.
KeyValues swept_values(const Entrant& entrant) {
  const Conditions& under = entrant.conditions;
  KeyValues values = entrant.solver.spec.parameters;
  values.insert({{"-speed", speed_text(under)}, {"-time-limit", real_to_string(under.limits.seconds)}});
  if (under.work) values["-work"] = std::to_string(*under.work);
  return values;
}

std::string in_label(const std::string& value) { return is_formula(value) ? "formula" : value; }

// What tells each solver apart from the others: its strategy, program, parameters or conditions. All differ.
std::vector<std::string> solver_labels(const std::vector<Entrant>& entrants) {
  const std::vector<KeyValues> values = mapped(entrants, swept_values);
  const auto values_of = [&](const Entrant& entrant) -> const KeyValues& { return values[&entrant - entrants.data()]; };
  std::vector<std::string> labels;
  for (const Entrant& entrant : entrants) {
    const SolverSpec& solver = entrant.solver.spec;
    std::string stem =
        solver.strategy && solver.main.empty() ? in_label(*solver.strategy) : program_label(entrant, entrants);
    for (const auto& parameter : values_of(entrant)) {
      const auto tells_apart = [&](const Entrant& other) {
        return other.solver.spec.strategy == solver.strategy && std::ranges::count(values_of(other), parameter) == 0;
      };
      if (std::ranges::any_of(entrants, tells_apart))
        stem += (parameter.first.starts_with('-') ? "" : "-") + parameter.first + "=" + in_label(parameter.second);
    }
    std::string label = printable(stem);
    for (int number = 2; std::ranges::count(labels, label) > 0; ++number)
      label = fmt::format("{}-{}", printable(stem), number);
    labels.push_back(label);
  }
  return labels;
}

}  // namespace

std::vector<Run> create_runs(Store& store, const ChosenProblem& problem, const std::vector<Entrant>& entrants,
                             const std::vector<CaseRef>& plan, const RunLabels& wanted, const std::string& prefix) {
  const std::vector<std::string> labels = wanted.solver_labels.empty() ? solver_labels(entrants) : wanted.solver_labels;
  std::vector<Run> runs;
  store.transaction([&] {
    for (const Entrant& entrant : entrants) {
      const std::string& label = labels[runs.size()];
      const std::string suffix = labels.size() > 1 ? "-" + label : "";
      Run run{.name = wanted.name
                          ? *wanted.name + suffix + wanted.ending
                          : free_run_name(store, (label.starts_with(prefix) ? "" : prefix) + label + wanted.ending),
              .problem = problem.key,
              .objective = problem.rules->objective(),
              .comment = wanted.comment,
              .counts_for_best = wanted.counts_for_best && !problem.has_other_tools,
              .solver = entrant.solver.spec,
              .conditions = entrant.conditions,
              .solver_id = wanted.solver_id};
      run.conditions.checkout.has_other_tools = problem.has_other_tools;
      if (wanted.name) check_run_name(run.name);
      store.create_run(run, plan, entrant.solver.snapshot.get());
      runs.push_back(std::move(run));
    }
  });
  return runs;
}

}  // namespace ahc
