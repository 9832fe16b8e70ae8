#include "report/rank_report.hpp"

#include <numeric>

#include "report/score_table.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

TableCell points_cell(WideScore total, std::size_t cases = 1) {
  TableCell cell(exact_quotient(total, cases));
  cell.text = with_separators(cell.plain);
  return cell;
}

// Of the top's points.
TableCell share_cell(WideScore points, WideScore top) {
  if (top == 0) return {"-", std::nullopt};
  const double share = static_cast<double>(points) / static_cast<double>(top);
  return {fmt::format("{:.3f}%", 100 * share), share};
}

}  // namespace

RankReport::RankReport(const Standings& standings)
    : standings_(standings), own_(standings.entrants.size() - 1), order_(standings.entrants.size()) {
  for (const StandingsCase& one : standings.cases) tally_.add(one);
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, std::greater{},
                           [&](std::size_t entrant) { return std::pair(tally_.totals[entrant], entrant == own_); });
  top_ = order_[order_[0] == own_ ? 1 : 0];
}

std::string RankReport::sentences() const {
  const std::string distance = points_cell(gap() < 0 ? -gap() : gap()).text + (gap() < 0 ? " ahead of" : " behind");
  return printable(fmt::format("{} would have rank {} of {}, with a total of {}.", standings_.entrants[own_], rank(),
                               order_.size(), points_cell(total()).text)) +
         "\n" + printable(fmt::format("It is {} {}.", gap() == 0 ? "tied with" : distance, top()));
}

Table RankReport::neighbours() const {
  constexpr std::ptrdiff_t kEachSide = 3;
  Table table{{{"rank"}, {"name", TableColumn::Kind::kText}, {"total"}, {"difference"}, {"of_top"}, {"failures"}}};
  const auto own_place = std::ranges::find(order_, own_);
  for (auto place = order_.begin(); place != order_.end(); ++place) {
    if (*place != top_ && std::abs(place - own_place) > kEachSide) continue;
    const WideScore theirs = tally_.totals[*place];
    table.rows.push_back({std::to_string(tally_.rank_of(*place)),
                          {standings_.entrants[*place], place == own_place ? Tint::kStrong : Tint::kNone},
                          points_cell(theirs),
                          place == own_place ? "-" : points_cell(theirs - total()),
                          share_cell(theirs, tally_.totals[top_]),
                          std::to_string(tally_.failures[*place])});
  }
  return table;
}

Table RankReport::gaps(const Store& store, const Scoreboard& board, const std::vector<Expression>& by,
                       std::size_t most_bins, const FeatureReader& features) const {
  std::map<std::int64_t, std::vector<const StandingsCase*>> by_position;  // a seed may be listed twice
  std::unordered_map<CaseId, Features> published;
  for (const StandingsCase& one : standings_.cases) {
    by_position[one.own.position].push_back(&one);
    published[one.own.input.id] = one.input.features;
  }
  ScoreSheet sheet{board.runs().front().sheet.cases};
  std::erase_if(sheet.cases, [&](const CaseScore& entry) { return !by_position.contains(entry.position); });
  const Scoreboard shared = board.with_sheets({sheet});
  const CaseGroups groups(store, shared, by, most_bins, features, std::move(published));
  Table table{group_columns(groups)};
  table.columns.insert(table.columns.end(),
                       {{"cases"}, {"rank"}, {"mean"}, {"top_mean"}, {"of_top"}, {"gap"}, {"failures"}});
  groups.each_group([&](const CaseGroups::Place& place, const Scoreboard& group) {
    Tally tally;
    for (const CaseScore& entry : group.runs().front().sheet.cases) {
      for (const StandingsCase* const one : by_position.at(entry.position)) tally.add(*one);
    }
    const WideScore ours = tally.totals[own_];
    const WideScore theirs = tally.totals[top_];
    TableRow& row = table.rows.emplace_back(group_labels(groups, place));
    row.insert(row.end(), {std::to_string(tally.cases), std::to_string(tally.rank_of(own_)),
                           points_cell(ours, tally.cases), points_cell(theirs, tally.cases), share_cell(ours, theirs),
                           points_cell(theirs - ours), std::to_string(tally.failures[own_])});
  });
  return table;
}

}  // namespace ahc
