#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/best_answers.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

int best_command(Arguments& arguments) {
  const ProblemRequest problem = take_problem(arguments);
  const std::string folder = arguments.required("out");
  const Table written = write_best_answers(open_workspace(arguments), problem, folder);
  print_rows(written, TableFormat::kTable, parse_limit(arguments));
  say(fmt::format("Wrote {} to {}", counted(written.rows.size(), "answer"), folder));
  return kExitDone;
}

const Registration kBest({
    .name = "best",
    .topic = Topic::kResults,
    .summary = "write the best answer for each seed",
    .usage = "[PROBLEM] --out DIR",
    .example = "best tiles --out answers",
    .options = {{"out", "DIR", "the folder for 0000.txt, 0001.txt and so on"}, kSetOption, kLimitOption},
    .run = best_command,
});

}  // namespace
}  // namespace ahc::cli
