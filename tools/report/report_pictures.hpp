// The pictures behind the report's heat map: as many as fit in a size, from the case with the worst result up.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/report_data.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

struct ReportPictures {
  std::string data_blocks;  // one for each case that has pictures, with the id case-N
  std::string note;         // what is left out, and why; empty if nothing is
};

ReportPictures report_pictures(const Workspace& workspace, const Store& store, const Scoreboard& board,
                               const std::vector<ReportCase>& cases, std::size_t most_bytes);

}  // namespace ahc
