#include "setup/init.hpp"

#include "problems/external/external_problem.hpp"
#include "problems/external/tools_build.hpp"
#include "setup/official_tools.hpp"
#include "setup/solver_setup.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Tools that come out of a zip and then fail to build are removed again, so that the same command can be repeated.
ContestTools take_tools(const fs::path& given, const std::string& name, const fs::path& root) {
  if (!fs::exists(given)) throw InputError({given.native()}, "there is no such folder or zip file");
  const bool is_zip = !fs::is_directory(given);
  const fs::path folder = fs::canonical(is_zip ? unpack_tools(given, name, root) : find_tools_folder(given, given));
  const fs::path relative = folder.lexically_relative(root);
  try {
    // Far away, an absolute path is the one that stays right when the workspace moves.
    return describe_official_tools(relative.native().starts_with("../../") ? folder : relative, root);
  } catch (...) {
    if (is_zip) fs::remove_all(folder);
    throw;
  }
}

}  // namespace

void init_from_tools(const Workspace& workspace, const ToolsInitRequest& request) {
  check_new_name(workspace, request.name);
  NewContest contest{request.name};
  contest.config.tools = take_tools(request.tools, request.name, workspace.root());
  contest.config.tools.objective = request.objective;
  contest.config.seeds = "0-99";
  contest.config.time_limit = request.time_limit;
  const std::string main = main_file_for(request.name, workspace.config(), workspace.root());
  if (request.wants_starter || fs::exists(workspace.root() / main)) contest.config.main = main;
  add_contest(workspace, contest, true);
}

void check_new_name(const Workspace& workspace, const std::string& name) {
  if (!is_problem_name(name)) throw InputError(quote(name) + " cannot be a problem's name; " + kProblemNameRule);
  if (workspace.has_problem(name)) throw InputError("there is a problem named " + quote(name) + " already");
}

void add_contest(const Workspace& workspace, NewContest contest, bool may_write_starter) {
  ProblemConfig& config = contest.config;
  config.answers = kAnswersFolder;
  if (config.main && !config.solver) add_solver_commands(config, workspace.root());
  external::make_problem(config, {}, workspace.root());  // refuses tools that cannot work, before anything is written
  add_contest_to_config(contest, workspace.root());
  external::remember_tools_as_built(config.tools, workspace.root(), workspace.tools_stamp(contest.name));
  say(fmt::format("Added {} to {}: {}, objective {}, time limit {} s{}", contest.name, kConfigFile,
                  config.tools.tester ? "interactive" : "not interactive", kObjectiveNames[*config.tools.objective],
                  config.time_limit.value_or(external::kAssumedTimeLimit),
                  config.time_limit ? "" : " (assumed: check it against the problem statement)"));
  if (config.main && may_write_starter && !fs::exists(fs::symlink_status(workspace.root() / *config.main))) {
    write_file(workspace.root() / *config.main, starter_for(config));
    say("Wrote a starter to " + *config.main);
  } else {
    say(config.solver ? "The solver is " + config.main.value_or(*config.solver) : "Set `solver` there, or give --cmd");
  }
}

}  // namespace ahc
