// Imports result files and says what became of each: what `import` and `init --from` share.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/parts/workspace.hpp"

namespace ahc::cli {

void import_and_report(const Workspace& workspace, const ChosenProblem& problem,
                       const std::vector<std::filesystem::path>& files,
                       const std::optional<std::filesystem::path>& inputs = {});

}  // namespace ahc::cli
