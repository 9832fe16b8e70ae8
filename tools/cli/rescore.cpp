#include <iostream>

#include "batch/rescoring.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

void print_rescoring(const Rescoring& done) {
  const auto& [original, current, is_new, unfinished] = done;
  if (is_new) {
    std::cout << fmt::format("Scored the {} of {} again, as {}\n", counted(current.planned - unfinished, "answer"),
                             original.name, current.name);
    if (unfinished > 0)
      say(fmt::format("It has {} left to run: ahc resume {}", counted(unfinished, "case"), current.id));
  } else {
    std::cout << fmt::format("{} already has the scores of the current tools{}\n", original.name,
                             current.id == original.id ? "" : " as " + current.name);
  }
}

int rescore_command(Arguments& arguments) {
  nlohmann::json runs = nlohmann::json::array();
  rescore_runs(open_workspace(arguments), arguments.take_all_operands(), parse_jobs(arguments),
               [&](const Rescoring& done) {
                 print_rescoring(done);
                 runs.push_back(
                     {{"original", done.original.name}, {"name", done.current.name}, {"unfinished", done.unfinished}});
               });
  print_json({{"runs", runs}});
  return kExitDone;
}

const Registration kRescore({
    .name = "rescore",
    .topic = Topic::kResults,
    .summary = "score saved answers again after the contest's tools change, and save them as new runs",
    .usage = "[RUN]...",
    .example = "rescore best",
    .options = {kJobsOption},
    .run = rescore_command,
});

}  // namespace
}  // namespace ahc::cli
