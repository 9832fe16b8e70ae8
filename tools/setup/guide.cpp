#include "setup/guide.hpp"

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {

std::string guide_to(const Workspace& workspace, const ProblemRequest& request) {
  static const std::string kPage =
#include "setup/guide.md.inc"
      ;
  const ChosenProblem problem = workspace.problem(request);
  const std::string& name = problem.key.name;
  const Contest contest = contest_of(workspace, name);
  const std::optional<Run> best = best_run_of(workspace, workspace.open_store(), name);
  const std::vector<std::string>& features = problem.config.tools.features;
  return fill_placeholders(
      kPage, {{"{problem}", name},
              {"{solver}", problem.config.solver.value_or(problem.is_built_in ? name + "_solver" : "not set")},
              {"{main}", problem.config.main ? " Its main file is `" + *problem.config.main + "`." : ""},
              {"{direction}", problem.rules->objective() == Objective::kMaximise ? "higher" : "lower"},
              {"{seconds}", real_to_string(contest.limits.seconds)},
              {"{memory}", std::to_string(contest.limits.memory_mib)},
              {"{metric}", kMetricNames[contest.metric]},
              {"{seeds}", problem.config.seeds.value_or("0-99")},
              {"{best}", best ? fmt::format("It is now the run `{}`.", best->name)
                              : fmt::format("There is none yet, so first run `ahc batch {}`.", name)},
              {"{feature}", features.empty() || features.front() == "_" ? "seed" : features.front()},
              {"{cores}", std::to_string(physical_cores())}});
}

}  // namespace ahc
