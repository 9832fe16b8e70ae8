#include "tune/setup.hpp"

#include "snapshot/solver_job.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "tune/study.hpp"

namespace ahc {
namespace {

std::string solver_fingerprint(const FrozenSolver& solver) {
  // A built-in solver stays the same when its build folder moves.
  std::string parts = (solver.spec.is_built_in ? "" : solver.spec.command) + solver.spec.program_hash;
  for (const StoredFile& file : *solver.files) {
    if (file.role == FileRole::kFrozen) parts += content_hash(file.content);
  }
  return content_hash(parts);
}

}  // namespace

Entrant TuningSetup::entrant_with(const KeyValues& parameters) const {
  Entrant changed = entrant;
  for (const auto& [key, value] : parameters) changed.solver.spec.parameters[key] = value;
  return changed;
}

KeyValues TuningSetup::describe(const ProblemKey& key, const SearchSpace& space) const {
  std::string input_hashes;
  for (const CaseRef& input : cases) input_hashes += content_hash(store.input(input.id));
  const SolverSpec defaults = entrant_with(space.defaults).solver.spec;
  return {{"problem", fmt::format("{} {} {}", key.name, kObjectiveNames[problem.objective()], key.tools)},
          {"solver", solver_fingerprint(entrant.solver)},
          {"limits or parameters", json_line(solver_environment(defaults, entrant.conditions, problem))},
          {"search space", describe_space(space)},
          {"cases", content_hash(input_hashes)},
          {"metric", kMetricNames[metric]}};
}

}  // namespace ahc
