// Every number of the report, as visualizer/web/report.js describes them. The page itself computes no statistic.
#pragma once

#include <cstddef>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "stats/scoreboard.hpp"
#include "store/store.hpp"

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

  CaseResult result_of(std::size_t run) const;  // without its usage and reported values
};

// The cases of all the runs, in the order in which they first appear.
std::vector<ReportCase> report_cases(const Store& store, const Scoreboard& board);

// The part of the report that has no entry for each case, and so is quick to make.
nlohmann::json scores_json(const Scoreboard& board, std::size_t baseline);

nlohmann::json report_json(const Store& store, const FeatureReader& features, const Scoreboard& board,
                           const std::vector<ReportCase>& cases, std::size_t baseline);

}  // namespace ahc
