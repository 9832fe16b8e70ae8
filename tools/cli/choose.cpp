#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/run_choice.hpp"

namespace ahc::cli {
namespace {

int choose_command(Arguments& arguments) {
  const std::vector<Expression> by = Expression::parse_list("--by", arguments.required("by"));
  if (arguments.operands().empty()) throw UsageError("name two or more runs");
  const ChoiceReport report =
      choose_among_runs(open_workspace(arguments), {arguments.take_all_operands(), {}, parse_filter(arguments)}, by);
  std::cout << report.text;
  print_json(report.fields);
  return kExitDone;
}

const Registration kChoose({
    .name = "choose",
    .topic = Topic::kResults,
    .summary = "find which run is best for which input",
    .usage = "RUN RUN... --by FEATURE[,FEATURE]...",
    .example = "choose last~2..last --by N,M",
    .options = {{"by", "VALUE[,VALUE]...",
                 "the features that the rule may use, such as 'N,T/N'; N:20:50 gives the edges"},
                kMetricOption,
                kWhereOption},
    .run = choose_command,
});

}  // namespace
}  // namespace ahc::cli
