#include "setup/guide.hpp"

#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int guide_command(Arguments& arguments) {
  const std::string page = guide_to(open_workspace(arguments), take_problem(arguments));
  print_verbatim(page);
  print_json({{"guide", page}});
  return kExitDone;
}

const Registration kGuide({
    .name = "guide",
    .topic = Topic::kSetUp,
    .summary = "print how to evaluate a change in this workspace, for a teammate or an AI assistant",
    .usage = "[PROBLEM]",
    .example = "guide tiles",
    .run = guide_command,
});

}  // namespace
}  // namespace ahc::cli
