#include <iostream>

#include "batch/rescoring.hpp"
#include "cli/options.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

void print_rescoring(const Rescoring& done) {
  const auto& [original, current, is_new] = done;
  if (is_new) {
    std::cout << fmt::format("Scored the {} answers of {} again, as {}\n", current.planned, original.name,
                             current.name);
  } else {
    std::cout << fmt::format("{} has the present tools' scores{}\n", original.name,
                             current.id == original.id ? "" : " as " + current.name);
  }
}

int rescore_command(Arguments& arguments) {
  rescore_runs(open_workspace(arguments), arguments.take_all_operands(), parse_jobs(arguments), print_rescoring);
  return kExitDone;
}

const Registration kRescore({
    .name = "rescore",
    .topic = Topic::kResults,
    .summary = "score stored answers again, as new runs, after the contest's tools have changed",
    .usage = "[RUN]...",
    .example = "rescore best",
    .options = {kJobsOption},
    .run = rescore_command,
});

}  // namespace
}  // namespace ahc::cli
