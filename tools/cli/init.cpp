
#include "cli/parts/import_session.hpp"
#include "cli/parts/subcommand.hpp"
#include "interop/importing.hpp"
#include "interop/pahcer_takeover.hpp"
#include "problems/external/external_problem.hpp"
#include "problems/external/tools_build.hpp"
#include "setup/contest_table.hpp"
#include "setup/official_tools.hpp"
#include "setup/solver_setup.hpp"
#include "snapshot/cpp_solver.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

void check_new_name(const Workspace& workspace, const std::string& name) {
  if (!is_problem_name(name)) throw InputError(quote(name) + " cannot be a problem's name; " + kProblemNameRule);
  if (workspace.has_problem(name)) throw InputError("there is a problem named " + quote(name) + " already");
}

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

NewContest contest_from_tools(const Workspace& workspace, Arguments& arguments) {
  NewContest contest{arguments.take_operand("PROBLEM")};
  arguments.expect_no_more_operands();
  check_new_name(workspace, contest.name);
  const Objective objective = kObjectiveNames.parse(arguments.required("objective"));
  contest.config.tools = take_tools(arguments.required("tools"), contest.name, workspace.root());
  contest.config.tools.objective = objective;
  contest.config.seeds = "0-99";
  const std::string main = main_file_for(contest.name, workspace.config());
  if (!arguments.has("bare") || fs::exists(workspace.root() / main)) contest.config.main = main;
  return contest;
}

NewContest contest_from_pahcer(const Workspace& workspace, PahcerConfig pahcer, Arguments& arguments) {
  pahcer.name = arguments.take_optional_operand().value_or(pahcer.name);
  arguments.expect_no_more_operands();
  check_new_name(workspace, pahcer.name);
  if (const auto objective = arguments.text("objective")) pahcer.objective = kObjectiveNames.parse(*objective);
  return take_over_pahcer(pahcer, workspace.root());
}

void write_contest(const Workspace& workspace, const NewContest& contest, bool may_write_starter) {
  const ProblemConfig& config = contest.config;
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

// The contest is set up by now, so a damaged file from its history is no reason to fail.
void import_pahcer_history(const Arguments& arguments, const std::string& name, const PahcerConfig& pahcer) {
  const Workspace workspace(arguments);
  const fs::path folder = workspace.root() / pahcer.results;
  if (!fs::is_directory(folder / "json")) return;
  try {
    import_and_report(workspace, workspace.problem(name), result_files_at(fs::proximate(folder)));
  } catch (const InputError& error) {
    warn(fmt::format("pahcer's results were not imported: {}", error.what()));
  }
}

int init_contest(Arguments& arguments) {
  arguments.expect_at_most_one_of({"tools", "from"});
  const Workspace workspace(arguments, Workspace::Search::kHereOnly);
  const auto time_limit = arguments.positive_real("time-limit");
  std::optional<PahcerConfig> pahcer;
  if (const auto file = arguments.text("from")) pahcer = read_pahcer_config(*file, workspace.root());

  NewContest contest =
      pahcer ? contest_from_pahcer(workspace, *pahcer, arguments) : contest_from_tools(workspace, arguments);
  contest.config.time_limit = time_limit;
  contest.config.answers = kAnswersFolder;
  if (contest.config.main) add_cpp_commands(contest.config);
  write_contest(workspace, contest, !pahcer);
  if (pahcer) import_pahcer_history(arguments, contest.name, *pahcer);
  say(fmt::format("Next: ahc run {0}0, then ahc batch {0}", workspace.config().problem ? contest.name + " " : ""));
  return kExitDone;
}

const Registration kInit({
    .name = "init",
    .topic = Topic::kSetUp,
    .summary = "set up a contest in this folder, from its official tools or from a pahcer project",
    .usage = "(PROBLEM --tools DIR|ZIP --objective max|min [--bare] | [PROBLEM] --from FILE) [--time-limit SEC]",
    .example = "init ahc060 --tools tools.zip --objective max",
    .options = {{"tools", "DIR|ZIP", "the contest's official tools"},
                {"objective", "max|min", "whether a higher or a lower score is better"},
                {"time-limit", "SEC", "the judge's limit (default: 2)"},
                {"bare", "", "write no starter"},
                {"from", "FILE", "take over this pahcer_config.toml, with its results"}},
    .run = init_contest,
});

}  // namespace
}  // namespace ahc::cli
