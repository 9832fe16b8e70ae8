// Tables and the progress plot, as the page reads them (visualizer/web/report.js).
#pragma once

#include <cstddef>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "stats/scoreboard.hpp"
#include "support/table.hpp"

namespace ahc {

// What a click on a row's cell in one column changes in the page's address.
struct RowLinks {
  std::size_t column;
  std::function<KeyValues(const TableRow& row, std::size_t index)> target;
};

nlohmann::json table_json(const Table& table, const std::optional<RowLinks>& links = {});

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

}  // namespace ahc
