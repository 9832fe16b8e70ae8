#include "tune/setup.hpp"

#include "snapshot/solver_job.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "tune/study.hpp"

namespace ahc {
namespace {

std::string hashes_of(const FrozenSolver& solver, FileRole role) {
  std::string hashes;
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == role) hashes += content_hash(file.content);
  }
  return hashes;
}

// A built-in solver stays the same when its build folder moves.
std::string solver_fingerprint(const FrozenSolver& solver) {
  const SolverSpec& spec = solver.spec;
  return content_hash((spec.is_built_in ? "" : spec.command) + spec.program_hash +
                      hashes_of(solver, FileRole::kFrozen));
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
  KeyValues aspects{{"problem", fmt::format("{} {} {}", key.name, kObjectiveNames[problem.objective()], key.tools)},
                    {"solver", solver_fingerprint(entrant.solver)},
                    {"limits or parameters", json_line(solver_environment(defaults, entrant.conditions, problem))},
                    {"search space", describe_space(space)},
                    {"cases", content_hash(input_hashes)},
                    {"metric", kMetricNames[metric]}};
  if (const double allowance = entrant.conditions.limits.allowance; allowance > 0)
    aspects["limits or parameters"] += fmt::format(" with an allowance of {}", allowance);
  if (const std::string modules = hashes_of(entrant.solver, FileRole::kModule); !modules.empty()) {
    aspects[kModulesAspect] = content_hash(modules);
  }
  return aspects;
}

}  // namespace ahc
