#include "cli/parts/import_session.hpp"

#include <algorithm>
#include <iostream>

#include "cli/parts/run_names.hpp"
#include "interop/importing.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

// The configured folder, or the in/ of the official tools that the generator belongs to.
std::optional<fs::path> usual_input_folder(const Workspace& workspace, const ContestTools& tools) {
  if (tools.inputs) return workspace.root() / *tools.inputs;
  if (!tools.generator) return std::nullopt;
  const fs::path generator = workspace.root() / split_shell_line(*tools.generator).words.at(0).text;
  if (!generator.native().ends_with("/target/release/gen")) return std::nullopt;
  return (generator.parent_path() / "../../in").lexically_normal();
}

}  // namespace

void import_and_report(const Workspace& workspace, const ChosenProblem& problem, const std::vector<fs::path>& files,
                       const std::optional<fs::path>& inputs) {
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const auto free_name = [&](const std::string& wanted) { return free_run_name(store, wanted); };
  const ImportTarget target{store,     problem.key, *problem.rules,
                            free_name, inputs,      usual_input_folder(workspace, problem.config.tools)};
  for (const ImportReport& report : import_results(target, files)) {
    const std::string file = printable(report.file.native());
    if (!report.is_new) {
      std::cout << fmt::format("{} is already here as {}\n", file, report.run.name);
      continue;
    }
    std::cout << fmt::format("Imported {} as {}: {} cases\n", file, report.run.name, report.run.planned);
    const auto is_rounded = [](const CaseResult& entry) { return entry.result.score && !entry.result.message.empty(); };
    if (const auto rounded = std::ranges::count_if(store.results(report.run).cases, is_rounded); rounded > 0) {
      warn(fmt::format("{}: scores are whole numbers here, so {} of these were rounded", file, rounded));
    }
  }
}

}  // namespace ahc::cli
