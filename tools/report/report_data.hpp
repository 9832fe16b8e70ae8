// Every number of the report, as visualizer/web/report.js describes them. The page itself computes no statistic.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <vector>

#include "stats/scoreboard.hpp"
#include "store/store.hpp"

namespace ahc {

// One column of the heat map. It points into the runs' results.
struct ReportCase {
  const CaseRef* input;
  std::vector<const CaseResult*> entries;  // by run; null where a run has no result
};

// The cases of all the runs, in the order in which they first appear.
std::vector<ReportCase> report_cases(const std::vector<RunResults>& runs);

// The share of the best score ever seen on the case. Nothing if the result was not judged or has no score.
std::optional<double> relative_score_of(const Scoreboard& board, const CaseResult* entry);

nlohmann::json report_json(const Store& store, const FeatureReader& features, const Scoreboard& board,
                           const std::vector<ReportCase>& cases, std::size_t baseline);

}  // namespace ahc
