
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "interop/pahcer_init.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

int init_command(Arguments& arguments) {
  arguments.expect_at_most_one_of({"tools", "from"});
  arguments.expect_at_most_one_of({"starter", "bare"});
  arguments.expect_at_most_one_of({"starter", "from"});
  std::optional<Starter> starter;
  if (!arguments.has("bare")) starter = kStarterNames.parse(arguments.text("starter").value_or("anneal"));
  const auto seconds = arguments.text("time-limit");
  const auto time_limit = seconds ? std::optional(parse_time_limit(*seconds)) : std::nullopt;
  const KeyValues settings = arguments.assignments("set");
  const auto web = arguments.text("web-visualizer");
  const auto from = arguments.text("from");
  std::optional<std::string> name = from ? arguments.take_optional_operand() : arguments.take_operand("PROBLEM");
  arguments.expect_no_more_operands();
  std::optional<Objective> objective;
  if (!from || arguments.has("objective")) objective = kObjectiveNames.parse(arguments.required("objective"));

  const Workspace workspace(arguments.text("workspace").value_or("."));  // never one further up
  nlohmann::json fields;
  bool can_run = false;
  if (from) {
    const PahcerInit done = init_from_pahcer(workspace, {*from, name, objective, time_limit, settings, web});
    name = done.name;
    can_run = done.can_run;
    // The contest is set up, so a damaged file from its history is no failure.
    print_imports(done.history, fields);
  } else {
    can_run =
        init_from_tools(workspace, {arguments.required("tools"), name, objective, time_limit, settings, web}, starter);
  }
  fields.update({{"problem", *name}, {"ready", can_run}});
  print_json(fields);
  if (!can_run) {
    say("Next: fix the line marked CHECK, then run ahc doctor");
    return kExitFailed;
  }
  say(fmt::format("Next: ahc run{0} 0, then ahc batch{0}", workspace.config().problem ? " " + *name : ""));
  return kExitDone;
}

const Registration kInit({
    .name = "init",
    .topic = Topic::kSetUp,
    .summary = "set up a contest in this folder, from its official tools or from a pahcer project",
    .usage = "(PROBLEM --tools DIR|ZIP --objective max|min [--starter KIND | --bare] | [PROBLEM] --from FILE) "
             "[--time-limit SEC] [--set "
             "KEY=VALUE]",
    .example = "init ahc060 --tools tools.zip --objective max",
    .options = {{"tools", "DIR|ZIP", "the contest's official tools, as a folder or a zip file"},
                {"objective", "max|min", "whether a higher or a lower score is better"},
                {"time-limit", "SEC", "the contest's time limit (default: 2)"},
                {"set", "KEY=VALUE", "a setting of the generator, such as problem=B in a Masters round", true},
                {"starter", "KIND",
                 "the starter program to write if you have no solver: anneal (the default), beam or strategies"},
                {"web-visualizer", "URL|FILE", "the URL of the contest's web visualizer, or a saved copy of it"},
                {"bare", "", "do not write a starter program"},
                {"from", "FILE", "set up the contest from this pahcer_config.toml, and import its results"}},
    .run = init_command,
});

}  // namespace
}  // namespace ahc::cli
