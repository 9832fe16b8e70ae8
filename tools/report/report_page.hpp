// The page of `ahc report` and its data, as visualizer/web/report.js describes it. The page computes no statistic.
#pragma once

#include "support/table.hpp"
#include "visualizer/theme.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {

nlohmann::json table_json(const Table& table);

// A click on a row's cell in `column` makes these changes to the page's address, and sets `key` to its first cell.
nlohmann::json linked_table_json(const Table& table, const std::string& key, KeyValues changes = {},
                                 std::size_t column = 0);

// Shares are plotted as percentages, as the tables write them.
inline double plotted_unit(Metric metric) { return is_percentage(metric) ? 100 : 1; }

struct ProgressPoint {
  std::string name;
  std::optional<double> worth;  // none if failures leave it without one
  std::string note;
  bool counts;  // it may set a record
};

// The points in order, each with the best so far.
nlohmann::json progress_json(const std::vector<ProgressPoint>& points, const std::string& title, int direction);

// The runs in the order they were made. Only a run that counts, on the leader's very cases, may set a record.
nlohmann::json progress_json(const Scoreboard& board);

// The part of the report that has no entry for each case, and so is quick to make.
nlohmann::json scores_json(const Scoreboard& board, std::size_t baseline);

// For the server. Features are the stored ones: new ones could take a process for each case, at each refresh.
nlohmann::json report_json(const Store& store, const Scoreboard& board);

struct ReportRequest {
  ComparisonRequest comparison;
  std::optional<std::string> condition;  // the filter as it was written, for the title
  vis::ThemeChoice theme;
  std::size_t most_picture_bytes;
  std::vector<std::string> data;  // the reported values in the score table
};

// The one offline page of `ahc report`.
std::string report_page(const Workspace& workspace, const ReportRequest& request);

}  // namespace ahc
