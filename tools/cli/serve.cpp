#include "cli/options.hpp"
#include "serve/serving.hpp"

namespace ahc::cli {
namespace {

int serve_command(Arguments& arguments) {
  arguments.expect_no_more_operands();
  const ServingRequest serving{arguments.integer("port", 0, kLargestPort), arguments.has("open")};
  serve_dashboard(open_workspace(arguments), parse_theme(arguments).value_or(vis::ThemeChoice::kAuto), serving);
  return kExitDone;
}

const Registration kServe({
    .name = "serve",
    .topic = Topic::kDaily,
    .summary = "watch runs live in the browser, and open any case in the contest's visualizer",
    .usage = "[--port N] [--open]",
    .example = "serve --open",
    .options = {kPortOption, {"open", "", "open the page in the browser"}, kThemeOption, kMetricOption},
    .run = serve_command,
    .has_result = false,
});

}  // namespace
}  // namespace ahc::cli
