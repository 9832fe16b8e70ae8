
#include "cli/parts/run_names.hpp"
#include "cli/parts/subcommand.hpp"
#include "snapshot/sources.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

// Where a run's file goes in the restored tree; nothing for a compiled program, which is no source.
std::optional<fs::path> restored_path(const StoredFile& file, const Run& run) {
  const fs::path path = file.path;
  if (file.role == FileRole::kLibrary) return (run.solver.is_built_in ? "solver" : "ahc-library") / path;
  if (file.content.find('\0') != std::string::npos) return std::nullopt;
  const bool is_outside_workspace = path.is_absolute() || *path.begin() == "..";
  return is_outside_workspace ? "outside" / ("/" / path).lexically_normal().relative_path() : path;
}

int restore_source(Arguments& arguments) {
  const Workspace workspace(arguments);
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, arguments, arguments.take_operand("RUN"));
  arguments.expect_no_more_operands();
  const fs::path folder = arguments.required("out");
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw InputError({folder.native()}, "this is not empty, and restoring overwrites nothing; name a new folder");
  }
  const FrozenSolver solver = store.solver_of(run);
  if (solver.files->empty()) throw InputError("the run " + quote(run.name) + " has no sources");
  for (const StoredFile& file : *solver.files) {
    if (const auto path = restored_path(file, run)) write_stored_file(file, folder / *path);
  }
  say(fmt::format("Restored the sources of {} to {}", run.name, folder.native()));
  return kExitDone;
}

const Registration kSource({
    .name = "source",
    .topic = Topic::kResults,
    .summary = "restore the sources as they were when a run began",
    .usage = "RUN --out DIR",
    .example = "source best --out good",
    .options = {{"out", "DIR", "a new or empty folder"}},
    .run = restore_source,
});

}  // namespace
}  // namespace ahc::cli
