// The best stored answer to each case: `ahc best`.
#pragma once

#include "support/table.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

// Writes them as 0000.txt and so on, and lists them. Throws InputError if there is none.
Table write_best_answers(const Workspace& workspace, const ProblemRequest& request,
                         const std::filesystem::path& folder);

}  // namespace ahc
