#include "setup/init.hpp"

#include "problems/external/external_problem.hpp"
#include "problems/external/input_source.hpp"
#include "setup/probes.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "workspace/latest_files.hpp"
#include "workspace/tools_build.hpp"
#include "workspace/web_visualizer.hpp"

namespace ahc {
namespace {

// Returns an input to try the other tools on. It is empty if there is none.
std::string learn_inputs(const OfficialTools& official, NewContest& contest) {
  ProblemConfig& config = contest.config;
  if (!official.program("gen")) {
    config.tools.inputs = official.folder / "in";
    if (!fs::is_directory(official.workspace / *config.tools.inputs))
      throw InputError({official.folder.native()}, "the tools have no gen, and no folder in/");
  } else if (const auto doubt = learn_generator(official, config)) {
    contest.doubts.push_back(*doubt);
    const fs::path shipped = external::numbered_file(official.workspace / official.folder / "in", 0);
    return fs::exists(shipped) ? read_file(shipped).content : "";
  }
  return learn_features(official, config);
}

// The problems of one round share their tools, and start from the same solver. Each has its own answers.
std::string choose_main(const Workspace& workspace, NewContest& contest) {
  for (const auto& [name, other] : workspace.config().problems) {
    const ContestTools& tools = contest.config.tools;
    if (contest.config.settings.empty() || other.tools.scorer != tools.scorer || other.tools.tester != tools.tester)
      continue;
    contest.config.answers = fs::path(free_folder_name(workspace, contest.name, kAnswersFolder)) / contest.name;
    contest.config.errors = fs::path(free_folder_name(workspace, contest.name, kErrorsFolder)) / contest.name;
    if (other.main && !fs::exists(workspace.root() / (contest.name + ".cpp"))) return *other.main;
  }
  return main_file_for(contest.name, workspace.config(), workspace.root());
}

}  // namespace

bool init_from_tools(const Workspace& workspace, const InitRequest& request, std::optional<Starter> starter) {
  NewContest contest{request.name.value()};
  check_new_name(workspace, contest.name);
  ProblemConfig& config = contest.config;
  config.tools.objective = request.objective;
  config.seeds = "0-99";
  config.time_limit = request.time_limit;
  config.settings = request.settings;
  if (const auto& given = request.web_visualizer)
    config.web_visualizer = adopt_web_visualizer(workspace, contest.name, *given);
  const OfficialTools official = take_official_tools(request.source, contest.name, workspace.root(), config.tools);
  learn_judges(official, learn_inputs(official, contest), contest);
  const std::string main = choose_main(workspace, contest);
  if (starter || fs::exists(workspace.root() / main)) config.main = main;
  add_contest(workspace, contest, starter);
  return contest.can_run();
}

void check_new_name(const Workspace& workspace, const std::string& name) {
  if (!is_problem_name(name)) throw InputError(quote(name) + " cannot be a problem's name; " + kProblemNameRule);
  if (workspace.has_problem(name)) throw InputError("there is a problem named " + quote(name) + " already");
}

void add_contest(const Workspace& workspace, NewContest contest, std::optional<Starter> starter) {
  ProblemConfig& config = contest.config;
  if (!config.answers) config.answers = free_folder_name(workspace, contest.name, kAnswersFolder);
  if (config.main && !config.solver)
    add_solver_commands(config, workspace.root(), read_judge(workspace.config(), workspace.root()));
  external::make_problem(config, {}, workspace.root());  // refuses tools that cannot work, before anything is written
  add_contest_to_config(contest, workspace.root());
  remember_tools_as_built(config.tools, workspace.root(), workspace.tools_stamp(contest.name));
  say(fmt::format("Added {} to {}: {}, objective {}, time limit {} s{}", contest.name, kConfigFile,
                  config.tools.tester ? "interactive" : "not interactive", kObjectiveNames[*config.tools.objective],
                  config.time_limit.value_or(external::kAssumedTimeLimit),
                  config.time_limit ? "" : " (assumed: check it against the problem statement)"));
  if (config.main && starter && !fs::exists(fs::symlink_status(workspace.root() / *config.main))) {
    write_file(workspace.root() / *config.main, starter_for(config, *starter));
    say("Wrote a starter to " + *config.main);
  } else {
    say(config.solver ? "The solver is " + config.main.value_or(*config.solver)
                      : "Set `solver` in ahc.toml, or give --cmd");
  }
  for (const Doubt& doubt : contest.doubts) {
    warn(fmt::format("check the line `{}` of {} in {}, which is marked CHECK: {}", doubt.key, contest.name, kConfigFile,
                     doubt.text));
  }
}

}  // namespace ahc
