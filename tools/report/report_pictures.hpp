// The cases of a report, and as many of their pictures as fit in its file.
#pragma once

#include "pictures/case_on_show.hpp"
#include "stats/scoreboard.hpp"

namespace ahc {

// What the page shows of one result.
struct ReportEntry {
  CaseScore score;
  double wall_ms;
  std::optional<double> relative;
  std::size_t place;  // among its run's cases, from the worst
};

// One column of the heat map.
struct ReportCase {
  CaseRef input;
  std::vector<std::optional<ReportEntry>> entries;  // by run
  std::map<std::size_t, std::string> messages{};    // by run, of those that were not accepted
};

struct ReportPictures {
  std::string data_blocks;  // "case-INDEX" has {boards, answers}, with the answers keyed by run
  std::string note;         // on those that are missing
};

// The runs take turns, the best first, and each brings its next worst case.
ReportPictures report_pictures(const Workspace& workspace, const Store& store, const Scoreboard& board,
                               const std::vector<ReportCase>& cases, std::size_t most_bytes);

}  // namespace ahc
