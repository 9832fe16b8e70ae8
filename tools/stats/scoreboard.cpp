#include "stats/scoreboard.hpp"

#include <cassert>
#include <numeric>
#include <tuple>

#include "stats/ranking.hpp"
#include "stats/title.hpp"

namespace ahc {
namespace {

bool zero_is_worst(Objective objective, const ScoreSheet& sheet) {
  return objective == Objective::kMaximise &&
         std::ranges::none_of(sheet.cases, [](const CaseScore& entry) { return entry.points < 0; });
}

// All but the relative score, the rank and the wins.
RunSummary summarise(const ScoreSheet& sheet, bool failure_counts_as_zero) {
  RunSummary summary;
  static_cast<SheetTotals&>(summary) = sheet.totals;
  summary.cases = sheet.cases.size();
  Mean log;
  for (const CaseScore& entry : sheet.cases) {
    summary.failures += entry.is_failure();
    if (!entry.has_score && !(entry.is_failure() && failure_counts_as_zero)) continue;
    summary.total = summary.total.value_or(0) + entry.points;
    ++summary.counted;
    summary.minimum = std::min(summary.minimum.value_or(entry.points), entry.points);
    summary.maximum = std::max(summary.maximum.value_or(entry.points), entry.points);
    log.add(ordered_log10(entry.points));
  }
  if (summary.failures > 0 && !failure_counts_as_zero) {
    summary.total.reset();
  } else {
    summary.log = log.value();
  }
  return summary;
}

// The cases of the run that has the most that `counts`. A case is 100% for whoever has it alone, and is easier the
// fewer have run it, so means over different cases cannot be compared.
RelativeBasis basis_of(const std::vector<RunScores>& runs, auto counts) {
  RelativeBasis basis{.cases = {}, .is_rated = {}, .is_all = true};
  const auto count_in = [&](const RunScores& run) {
    return std::ranges::count_if(run.sheet.cases, counts, &CaseScore::id);
  };
  const std::vector<std::ptrdiff_t> sizes = mapped(runs, count_in);
  for (const CaseScore& entry : runs[std::ranges::max_element(sizes) - sizes.begin()].sheet.cases) {
    if (counts(entry.id)) basis.cases.insert(entry.id);
  }
  std::vector<CaseId> ids;
  for (const auto& [run, sheet] : runs) {
    ids.clear();
    for (const CaseScore& entry : sheet.cases) {
      if (basis.cases.contains(entry.id)) ids.push_back(entry.id);
    }
    basis.is_all &= ids.size() == sheet.cases.size();
    if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
    basis.is_rated.push_back(std::unique(ids.begin(), ids.end()) - ids.begin() == std::ssize(basis.cases));
    basis.is_all &= basis.is_rated.back();
  }
  return basis;
}

std::optional<double> mean_relative(const ScoreSheet& sheet, const Yardstick& yardstick, const CaseSet& cases) {
  Mean relative;
  for (const CaseScore& entry : sheet.cases) {
    if (cases.contains(entry.id)) relative.add(yardstick.relative(entry));
  }
  return relative.value();
}

// The results on one case. It holds copies, since following pointers into every sheet would miss the cache.
struct Field {
  std::vector<Placing> scored;
  std::vector<std::uint32_t> failed;
  std::size_t results = 0;
  std::size_t runs = 0;
  std::uint32_t last_run = 0;

  void add(const CaseScore& entry, std::uint32_t run) {
    runs += results++ == 0 || run != last_run;
    last_run = run;
    if (entry.has_score) scored.push_back({entry.points, run});
    if (entry.is_failure()) failed.push_back(run);
  }
};

}  // namespace

std::optional<double> RunSummary::mean() const {
  if (!total) return std::nullopt;
  return static_cast<double>(*total) / static_cast<double>(counted);
}

std::optional<double> RunSummary::by(Metric metric) const {
  switch (metric) {
    case Metric::kRelative:
      return relative;
    case Metric::kRank:
      return rank;
    case Metric::kLog:
      return log;
    case Metric::kAbsolute:
      break;
  }
  return mean();
}

RunSummary summary_of(const ScoreSheet& sheet, Objective objective) {
  return summarise(sheet, zero_is_worst(objective, sheet));
}

Scoreboard::Scoreboard(std::vector<RunScores> runs, Yardstick yardstick, std::optional<RunId> best,
                       const RatedCases& rated)
    : runs_(std::move(runs)), yardstick_(std::move(yardstick)), best_(best) {
  assert(!runs_.empty());
  RelativeBasis basis = basis_of(runs_, [&](CaseId id) { return rated.of_all_its_runs.contains(id); });
  const bool has_choice = rated.of_all_its_runs.size() > rated.of_best_run.size();
  if (has_choice && (runs_.size() == 1 || std::ranges::count(basis.is_rated, false) > 0))
    basis = basis_of(runs_, [&](CaseId id) { return rated.of_best_run.contains(id); });
  if (basis.cases.empty()) basis = basis_of(runs_, [&](CaseId id) { return !yardstick_.is_lone(id); });
  basis_ = std::make_shared<const RelativeBasis>(std::move(basis));
  sum_up();
}

Scoreboard::Scoreboard(std::vector<RunScores> runs, const Scoreboard& whole)
    : runs_(std::move(runs)), yardstick_(whole.yardstick_), best_(whole.best_), basis_(whole.basis_), is_whole_(false) {
  sum_up();
}

void Scoreboard::sum_up() {
  const bool failure_counts_as_zero =
      std::ranges::all_of(runs_, [&](const RunScores& run) { return zero_is_worst(objective(), run.sheet); });
  std::unordered_map<CaseId, Field> fields;
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    summaries_.push_back(summarise(runs_[run].sheet, failure_counts_as_zero));
    if (basis_->is_rated[run]) summaries_[run].relative = mean_relative(runs_[run].sheet, yardstick_, basis_->cases);
    for (const CaseScore& entry : runs_[run].sheet.cases) fields[entry.id].add(entry, static_cast<std::uint32_t>(run));
  }
  std::vector<Mean> ranks(runs_.size());
  for (auto& [id, field] : fields) {
    runs_share_all_cases_ &= field.runs == runs_.size();
    // Coming first where no other run took part is no win.
    if (field.runs == 1 && runs_.size() > 1) continue;
    for (const std::uint32_t run : field.failed) ranks[run].add(0);
    rank_on_case(field.scored, field.results, objective(), kOfficialScale,
                 [&](std::size_t run, Score points, bool is_first) {
                   ranks[run].add(static_cast<double>(points) / kOfficialScale);
                   summaries_[run].wins += is_first;
                 });
  }
  for (std::size_t run = 0; run < runs_.size(); ++run) summaries_[run].rank = ranks[run].value();
}

Scoreboard Scoreboard::with_sheets(std::vector<ScoreSheet> sheets) const {
  std::vector<RunScores> runs;
  runs.reserve(runs_.size());
  for (const RunScores& whole : runs_) runs.push_back({whole.run, std::move(sheets.at(runs.size()))});
  return {std::move(runs), *this};
}

std::optional<std::size_t> Scoreboard::champion() const {
  std::vector<const RunScores*> oldest_first;
  for (const RunScores& scores : runs_) {
    if (is_whole_ && scores.run.id == best_) return &scores - runs_.data();
    oldest_first.push_back(&scores);
  }
  std::ranges::sort(oldest_first, {}, [](const RunScores* scores) { return scores->run.id; });
  const RunScores* const holder = title_among(oldest_first, yardstick_).best();
  return holder != nullptr ? std::optional<std::size_t>(holder - runs_.data()) : std::nullopt;
}

std::size_t Scoreboard::leader() const {
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    if (is_best(run) && summaries_[run].cases > 0) return run;
  }
  return champion().value_or(std::ranges::max_element(summaries_, {}, &RunSummary::cases) - summaries_.begin());
}

std::vector<std::size_t> Scoreboard::best_first() const {
  if (!order_.empty()) return order_;
  const std::size_t top = leader();
  const Baseline against = baseline(top);
  const int direction = direction_of(metric(), objective());
  // Equal doubles may hide unequal totals; among runs that really tie, the faster comes first.
  const auto merit_of = [&](std::size_t run) {
    const PairedGain gain = against.untested_gain_of(runs_[run].sheet);
    const RunSummary& row = summaries_[run];
    const auto unpriced_failures = static_cast<std::int64_t>(yardstick_.has_no_worst_score() ? gain.new_failures : 0);
    return std::tuple(run == top || gain.pairs > 0, -unpriced_failures, gain.mean, run == top,
                      row.by(metric()).has_value(), direction * row.by(metric()).value_or(0), row.relative.value_or(0),
                      direction_of(Metric::kAbsolute, objective()) * row.total.value_or(0), -row.mean_ms());
  };
  std::vector<std::size_t> order(runs_.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<decltype(merit_of(0))> merits;
  std::ranges::transform(order, std::back_inserter(merits), merit_of);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return merits[a] > merits[b]; });
  return order_ = order;
}

}  // namespace ahc
