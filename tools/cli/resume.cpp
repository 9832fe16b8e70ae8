#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int resume_command(Arguments& arguments) {
  const ResumeRequest request{.runs = arguments.take_all_operands(),
                              .jobs = parse_jobs(arguments),
                              .fails_fast = arguments.has(kFailFastOption.name),
                              .make_pool = parse_pool(arguments)};
  if (request.runs.empty()) throw UsageError("RUN is missing");
  const std::vector<std::string> data = parse_data_columns(arguments);
  return print_batch(resume_batch(open_workspace(arguments), request), data);
}

const Registration kResume({
    .name = "resume",
    .topic = Topic::kResults,
    .summary = "continue an interrupted run with its saved solver",
    .usage = "RUN... [--hosts LIST]",
    .example = "resume last",
    .options = join({{{"jobs", "N", "the number of cases that run in parallel (default: the same as before)"},
                      kFailFastOption,
                      kMetricOption,
                      kDataOption},
                     kPoolOptions}),
    .run = resume_command,
});

}  // namespace
}  // namespace ahc::cli
