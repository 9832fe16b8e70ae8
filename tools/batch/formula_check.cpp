#include "batch/formula_check.hpp"

#include <sys/stat.h>

#include "batch/clock_probe.hpp"
#include "core/settings.hpp"
#include "snapshot/solver_site.hpp"
#include "support/core_sharing.hpp"
#include "support/format.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

std::optional<std::string> first_hidden(const Problem& problem, const std::set<std::string>& names, const Text& input,
                                        double seconds) {
  const Features all = problem.features(input);
  const Features sent = problem.features_in_replies(problem.opening_of(input, seconds));
  return first_where(names, [&](const std::string& name) {
    return all.contains(name) && (!sent.contains(name) || sent.at(name) != all.at(name));
  });
}

}  // namespace

void require_readable_features(const Problem& problem, const std::vector<Expression>& expressions,
                               const std::vector<Text>& samples) {
  constexpr const char* kRule = "A submission can choose only by the features that its solver can read.";
  constexpr double kBriefSeconds = 0.05;
  constexpr double kAmpleSeconds = 2;
  if (expressions.empty()) return;
  const std::set<std::string> in_input = keys_of(problem.features(samples.front()));
  std::set<std::string> names;
  for (const Expression& expression : expressions) {
    if (const auto error = expression.unknown_among(in_input))
      throw InputError(fmt::format("{}\n{}", error->what(), kRule));
    names.merge(expression.names());
  }
  if (problem.tester().empty() || names.empty()) return;
  for (const Text& input : samples) {
    if (!first_hidden(problem, names, input, kBriefSeconds)) continue;
    if (const auto name = first_hidden(problem, names, input, kAmpleSeconds)) {
      throw InputError(
          fmt::format("the feature {} is hidden: it cannot be read from what the tester first sends to the solver. {}",
                      quote(*name), kRule));
    }
  }
}

void settle_formulas(const Store& store, const Problem& problem, std::span<Entrant> entrants,
                     std::span<const CaseRef> cases) {
  const auto formulas = mapped(entrants, [](const Entrant& entrant) { return formulas_of(entrant.solver.spec); });
  std::vector<Expression> expressions;
  for (const std::vector<Formula>& own : formulas)
    expressions = concatenated(std::move(expressions), mapped(own, &Formula::expression));
  if (expressions.empty()) return;
  require_readable_features(problem, expressions, sample_inputs(store, cases));
  for (const CaseRef& input : cases) {
    const Features features = store.features(input.id, problem.feature_reader());
    for (std::size_t index = 0; index < entrants.size(); ++index) {
      const KeyValues values = formula_values(formulas[index], features, input.description());
      if (&input == cases.data()) entrants[index].solver.spec.variables_of_case = values;
    }
  }
}

// The solver's input never comes, and the parameters have a value that ends it if it reads them.
void require_reading_after_input(const Workspace& workspace, const Problem& problem, const Entrant& entrant,
                                 const std::vector<std::string>& keys) {
  const SolverSite site(entrant.solver, workspace.root(), SolverSite::Use::kOneCase);
  const WorkFolder scratch(workspace.work_folder());
  const fs::path silence = scratch.path() / "silence";
  if (mkfifo(silence.c_str(), S_IRUSR | S_IWUSR) != 0) throw_system_error("cannot make " + silence.native());
  Command start = site.start().command;
  start.words = concatenated({"/bin/sh", "-c", R"(exec "$@" <>"$0")", silence}, start.words);
  double seconds = 2;
  const auto ends_without = [&](const std::vector<std::string>& withheld) {
    Job job{.solver = solver_job(start, entrant.solver.spec, entrant.conditions, problem).solver,
            .limits = {.seconds = seconds},
            .watches_parameters = true};
    for (const std::string& key : withheld)
      override_variables(job.solver.environment, variables_for(entrant.solver.spec, {{key, setting::kPending}}));
    const CoreLease core(Turn::kFirst);
    const Outcome outcome = Worker().attempt(job, "").outcome;
    if (outcome.is_crash()) seconds = std::min(seconds, 0.2 + 3 * outcome.usage.wall_ms / 1e3);
    return outcome.is_crash();
  };
  if (!ends_without(keys) || ends_without({})) return;
  const std::vector<std::string> early = filtered(keys, [&](const std::string& key) { return ends_without({key}); });
  throw InputError(fmt::format(
      "the solver reads {} before its input, so a submission could not compute a formula for that. Read the features "
      "first, and then the parameters. With our library, include core/feature.hpp, and begin main like this:\n"
      "  int n = 0;\n  std::cin >> n;\n  ahc::feature(\"N\", n);\n  // now ahc::param, and then ahc::start",
      fmt::join(early.empty() ? keys : early, ", ")));
}

}  // namespace ahc
