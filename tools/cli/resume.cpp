#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int resume_command(Arguments& arguments) {
  const ResumeRequest request{.runs = arguments.take_all_operands(),
                              .jobs = parse_jobs(arguments),
                              .seeds = arguments.text("seeds"),
                              .fails_fast = arguments.has(kFailFastOption.name),
                              .make_pool = parse_pool(arguments),
                              .pool_options = pool_options(arguments)};
  if (request.runs.empty()) throw UsageError("RUN is missing");
  const std::vector<std::string> data = parse_data_columns(arguments);
  return print_batch(resume_batch(open_workspace(arguments), request), data);
}

const Registration kResume({
    .name = "resume",
    .topic = Topic::kResults,
    .summary = "continue an interrupted run, or add seeds to a run, with its saved solver",
    .usage = "RUN... [--seeds SET] [--hosts LIST | --cloud BACKEND]",
    .example = "resume last",
    .options = join({{{"seeds", "SET", "add those of these seeds that the run does not have"},
                      {"jobs", "N", "the number of cases that run in parallel (default: the same as before)"},
                      kFailFastOption,
                      kMetricOption,
                      kDataOption},
                     kPoolOptions}),
    .run = resume_command,
});

}  // namespace
}  // namespace ahc::cli
