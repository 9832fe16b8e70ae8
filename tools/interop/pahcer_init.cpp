#include "interop/pahcer_init.hpp"

#include "interop/pahcer_takeover.hpp"
#include "setup/init.hpp"
#include "support/files.hpp"
#include "workspace/web_visualizer.hpp"

namespace ahc {
namespace {

std::vector<ImportReport> import_pahcer_history(const fs::path& root, const PahcerConfig& pahcer) {
  const fs::path folder = fs::proximate(root / pahcer.results);
  const std::vector<fs::path> files = fs::is_directory(folder) ? result_files_at(folder) : std::vector<fs::path>();
  if (files.empty()) return {};
  return import_results(Workspace(root),
                        {{pahcer.name}, files, std::nullopt, fs::proximate(root / pahcer.input_pattern())});
}

}  // namespace

PahcerInit init_from_pahcer(const Workspace& workspace, const PahcerInitRequest& request) {
  PahcerConfig pahcer = read_pahcer_config(request.config, workspace.root());
  pahcer.name = request.name.value_or(pahcer.name);
  pahcer.objective = request.objective.value_or(pahcer.objective);
  check_new_name(workspace, pahcer.name);
  NewContest contest = take_over_pahcer(pahcer, request.settings, workspace.root());
  contest.config.time_limit = request.time_limit;
  if (const auto& given = request.web_visualizer)
    contest.config.web_visualizer = adopt_web_visualizer(workspace, pahcer.name, *given);
  add_contest(workspace, contest, std::nullopt);
  return {pahcer.name, contest.can_run(), import_pahcer_history(workspace.root(), pahcer)};
}

}  // namespace ahc
