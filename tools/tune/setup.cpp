#include "tune/setup.hpp"

#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "tune/solver_identity.hpp"
#include "tune/study.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {

Entrant TuningSetup::entrant_with(const KeyValues& parameters) const {
  Entrant changed = entrant;
  for (const auto& [key, value] : parameters) changed.solver.spec.parameters[key] = value;
  return changed;
}

KeyValues TuningSetup::describe(const ProblemKey& key, const SearchSpace& space, const fs::path& workspace) const {
  std::string input_hashes;
  for (const CaseRef& input : cases) input_hashes += content_hash(store.input(input.id));
  const SolverSpec defaults = entrant_with(space.defaults).solver.spec;
  KeyValues aspects{{"problem", fmt::format("{} {} {}", key.name, kObjectiveNames[problem.objective()], key.tools)},
                    {"solver", solver_fingerprint(entrant.solver, workspace)},
                    {"limits or parameters", json_line(solver_environment(defaults, entrant.conditions, problem))},
                    {"search space", describe_space(space)},
                    {"cases", content_hash(input_hashes)},
                    {"metric", kMetricNames[metric]}};
  if (const double allowance = entrant.conditions.limits.allowance; allowance > 0)
    aspects["limits or parameters"] += fmt::format(" with an allowance of {}", allowance);
  if (const std::string modules = modules_fingerprint(entrant.solver); !modules.empty())
    aspects[kModulesAspect] = modules;
  return aspects;
}

}  // namespace ahc
