#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int edit_command(Arguments& arguments) {
  const Workspace workspace = open_workspace(arguments);
  Store store = workspace.open_store();
  Run run = find_run(workspace, store, arguments.take_operand("RUN"));
  arguments.expect_no_more_operands();
  arguments.expect_at_most_one_of({"best", "no-best"});
  if (const auto name = arguments.text("name")) {
    check_run_name(*name);
    run.name = *name;
  }
  run.comment = arguments.text("comment").value_or(run.comment);
  run.counts_for_best = arguments.has("best") || (run.counts_for_best && !arguments.has("no-best"));
  store.transaction([&] {
    store.update_labels(run);
    if (arguments.has("best")) give_title(store, run);
  });
  print_json({{"id", run.id}, {"name", run.name}, {"comment", run.comment}, {"counts_for_best", run.counts_for_best}});
  return kExitDone;
}

const Registration kEdit({
    .name = "edit",
    .topic = Topic::kResults,
    .summary = "change a run's name or comment, or make it best",
    .usage = "RUN [--name NAME] [--comment TEXT] [--no-best | --best]",
    .example = "edit last --best --comment 'the one that I submitted'",
    .options = {{"name", "NAME", "the run's new name"},
                {"comment", "TEXT", "the run's new comment"},
                {"no-best", "", "exclude the run from the title best and from the best scores"},
                {"best", "", "make this run best, and include it in the best scores again"}},
    .run = edit_command,
});

}  // namespace
}  // namespace ahc::cli
