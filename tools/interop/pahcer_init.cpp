#include "interop/pahcer_init.hpp"

#include "interop/pahcer_takeover.hpp"
#include "setup/init.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The contest is set up by now, so a damaged file from its history is no reason to fail.
std::vector<ImportReport> import_pahcer_history(const fs::path& root, const PahcerConfig& pahcer) {
  const fs::path folder = root / pahcer.results;
  if (!fs::is_directory(folder / "json")) return {};
  try {
    return import_results(Workspace(root), {{pahcer.name}, result_files_at(fs::proximate(folder))});
  } catch (const InputError& error) {
    warn(fmt::format("pahcer's results were not imported: {}", error.what()));
    return {};
  }
}

}  // namespace

PahcerInit init_from_pahcer(const Workspace& workspace, const PahcerInitRequest& request) {
  PahcerConfig pahcer = read_pahcer_config(request.config, workspace.root());
  pahcer.name = request.name.value_or(pahcer.name);
  pahcer.objective = request.objective.value_or(pahcer.objective);
  check_new_name(workspace, pahcer.name);
  NewContest contest = take_over_pahcer(pahcer, workspace.root());
  contest.config.time_limit = request.time_limit;
  add_contest(workspace, contest, false);
  return {pahcer.name, import_pahcer_history(workspace.root(), pahcer)};
}

}  // namespace ahc
