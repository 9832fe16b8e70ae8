#include <iostream>
#include <sstream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/run_diff.hpp"

namespace ahc::cli {
namespace {

Tint tint_of_diff_line(const std::string& line) {
  if (line.starts_with("--- ") || line.starts_with("+++ ")) return Tint::kStrong;
  if (line.starts_with('+')) return Tint::kGood;
  return line.starts_with('-') ? Tint::kBad : Tint::kNone;
}

int diff_command(Arguments& arguments) {
  const std::string first = arguments.take_operand("RUN");
  const std::optional<std::string> second = arguments.take_optional_operand();
  arguments.expect_no_more_operands();
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const std::optional<Run> later = second ? std::optional(find_run(workspace, store, *second)) : std::nullopt;
  const std::string diff = run_diff(workspace, store, find_run(workspace, store, first), later);
  if (diff.empty()) say("The sources and the parameters are the same.");
  print_json({{"diff", diff}});
  if (!is_terminal(Stream::kOutput)) {
    std::cout << diff;
    return kExitDone;
  }
  std::istringstream lines(diff);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::cout << tinted(printable(line, "\t"), tint_of_diff_line(line), Stream::kOutput) << '\n';
  }
  return kExitDone;
}

const Registration kDiff({
    .name = "diff",
    .topic = Topic::kResults,
    .summary = "show how the sources and parameters changed since a run, or between two runs",
    .usage = "RUN [RUN]",
    .example = "diff best",
    .run = diff_command,
});

}  // namespace
}  // namespace ahc::cli
