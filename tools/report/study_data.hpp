// Studies as the page reads them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "support/table.hpp"
#include "tune/stored_study.hpp"

namespace ahc {

// The list of studies has these columns, and a row for each.
Table empty_study_list();
TableRow study_row(const std::string& name, const StoredStudy& study);

// Its trials as a table, the newest first, and as a plot.
nlohmann::json study_json(const StoredStudy& study);

}  // namespace ahc
