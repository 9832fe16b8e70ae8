// A Scoreboard in words and tables.
#pragma once

#include "stats/history.hpp"
#include "stats/selection.hpp"
#include "stats/timing.hpp"
#include "support/json.hpp"
#include "support/table.hpp"

namespace ahc {

// The reported values that get a column.
using DataColumns = std::vector<std::string>;

// Throws InputError for a name that no run has reported.
void check_data_columns(const Scoreboard& board, const DataColumns& data);
std::optional<double> time_column(const std::string& name, double ms);  // for a name that was not reported
TableColumn data_column(const std::string& name);
TableCell data_cell(const RunSummary& row, const std::string& name);

// A row for each run, best first; in the second, but for the baseline. Without `data`, the first few are shown.
Table summary_table(const Scoreboard& board, const DataColumns& data = {});
Table difference_table(const Scoreboard& board, std::size_t baseline);

// A row for each run, best first, then each run against the baseline, then the cautions.
std::string score_report(const Scoreboard& board, std::size_t baseline, TableFormat format,
                         const DataColumns& data = {});

std::string sweep_sentence(const Scoreboard& board, const SpeedSweep& sweep);

// A mean in the metric's own unit.
std::string worth_text(Metric metric, std::optional<double> worth);

// Only the best score shows as 100%.
TableCell relative_cell(std::optional<double> relative);

// "218 of 400", unless every planned case has a result.
TableCell cases_cell(const Run& run, const RunSummary& row);
TableCell failures_cell(const RunSummary& row);
TableCell slowest_cell(const RunSummary& row);

// The score, or else the verdict.
TableCell result_cell(const CaseScore& entry);

// What these are made from must outlive them. Without `data`, a case's notes have all its reported values.
Table case_table(const std::vector<CaseResult>& cases, const Yardstick& yardstick, const DataColumns& data = {});

// Each run against the baseline. The largest gains come first and the largest losses last.
Table per_case_table(const Store& store, const Scoreboard& board, std::size_t baseline, const DataColumns& data = {});

// The first columns of a table with a row for each group, and their cells.
std::vector<TableColumn> group_columns(const CaseGroups& groups);
TableRow group_labels(const CaseGroups& groups, const CaseGroups::Place& place);

// `--by`: a row for each run in each group, best first, with its verdict there.
Table group_list(const CaseGroups& groups, std::size_t baseline, const DataColumns& data, TableFormat format);

// With two axes, a grid for each run: the baseline's means, and the others' differences. False if it is too wide.
bool print_grids(std::ostream& out, const CaseGroups& groups, std::size_t baseline, TableFormat format);

// Scores for programs and spreadsheets: nothing rounded, grouped or left out. docs/formats.md lists the fields.
std::string scores_as_json(const Scoreboard& board, std::size_t baseline,
                           const nlohmann::json& more = nlohmann::json::object());
nlohmann::json difference_as_json(const Baseline& baseline, const ScoreSheet& run);
// With a column for the mean of each reported value in `data`.
std::string scores_as_csv(const Scoreboard& board, std::size_t baseline, const std::vector<std::string>& data);

// As --json gives them, with the reported numbers as numbers.
nlohmann::json result_as_json(const Result& result);
nlohmann::json case_as_json(const Store& store, const Run& run, const CaseResult& entry, const FeatureReader& features);
nlohmann::json cases_as_json(const Store& store, const RunResults& results, const FeatureReader& features);

std::string cases_as_json_lines(const Store& store, const RunResults& results, const FeatureReader& features);
std::string cases_as_csv(const Store& store, const RunResults& results, const FeatureReader& features);

// The table of `ahc runs` and of the dashboard: runs, each measured against the best.
struct Leaderboard {
  Table table;
  Scoreboard board;  // of the runs that `history` has
};

// The formats for scripts also have each run's problem and solver.
std::vector<TableColumn> leaderboard_columns(TableFormat format);

// A run that `history` lacks, as one of another problem, has only its own figures.
// In the aligned table, the two runs of a duel have one row, whose id is a range.
Leaderboard leaderboard(const Store& store, const History& history, const std::vector<Run>& runs,
                        TableFormat format = TableFormat::kTable, const DataColumns& data = {});

std::string shortened_list_note(std::size_t shown, std::size_t all);

}  // namespace ahc
