// `ahc guide`: one page for a new teammate or an AI assistant. The text is in guide.md.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

std::string guide_to(const Workspace& workspace, const ProblemRequest& request);

}  // namespace ahc
