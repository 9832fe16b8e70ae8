#include "stats/evidence.hpp"

namespace ahc {
namespace {

using Results = std::span<const CaseScore>;

// Removes and returns the results on the first case.
Results take_case(Results& results) {
  std::size_t count = 1;
  while (count < results.size() && results[count].id == results.front().id) ++count;
  const Results taken = results.first(count);
  results = results.subspan(count);
  return taken;
}

// Calls `visit` with both sides' results on each shared case. It searches, so a few cases meet many quickly.
void each_shared_case(Results ours, Results theirs, auto visit) {
  while (!ours.empty() && !theirs.empty()) {
    if (ours.front().id == theirs.front().id) {
      const Results on_case = take_case(ours);
      visit(on_case, take_case(theirs));
    } else {
      const std::uint32_t next = std::max(ours.front().id, theirs.front().id);
      Results& behind = ours.front().id < next ? ours : theirs;
      behind = {std::ranges::lower_bound(behind, next, {}, &CaseScore::id), behind.end()};
    }
  }
}

// An old case goes if an added one has its name.
std::vector<CaseScore> merged_results(Results old, const Results added) {
  // More would make a long history slow, and barely change the means.
  constexpr std::size_t kResultsKeptPerCase = 8;
  std::optional<CaseNames> added_names;
  std::vector<CaseScore> merged;
  merged.reserve(old.size() + added.size());
  auto next = added.begin();
  while (!old.empty()) {
    Results on_case = take_case(old);
    while (next != added.end() && next->id < on_case.front().id) merged.push_back(*next++);
    if (next != added.end() && next->id == on_case.front().id) {
      on_case = on_case.last(std::min(on_case.size(), kResultsKeptPerCase - 1));
    } else {
      if (!added_names) added_names = names_of(added);
      if (std::ranges::binary_search(*added_names, on_case.back().name)) continue;
    }
    merged.insert(merged.end(), on_case.begin(), on_case.end());
  }
  merged.insert(merged.end(), next, added.end());
  return merged;
}

}  // namespace

CaseNames sorted_names(CaseNames names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

CaseNames names_of(std::span<const CaseScore> results) {
  CaseNames names(results.size());
  std::ranges::transform(results, names.begin(), &CaseScore::name);
  return sorted_names(std::move(names));
}

void Evidence::add(const RunScores& run) {
  runs_.push_back(&run);
  std::vector<CaseScore> added = run.sheet.cases;
  if (!std::ranges::is_sorted(added, {}, &CaseScore::id)) std::ranges::sort(added, {}, &CaseScore::id);
  results_ = results_.empty() ? std::move(added) : merged_results(results_, added);
  std::ranges::copy(run.sheet.totals.unscored, std::back_inserter(unscored_));
  std::erase_if(unscored_, [&](CaseId id) { return has(id); });
  std::ranges::sort(unscored_);
}

bool Evidence::has(CaseId id) const { return std::ranges::binary_search(results_, id, {}, &CaseScore::id); }

std::size_t Evidence::times_unscored(CaseId id) const { return std::ranges::equal_range(unscored_, id).size(); }

bool Evidence::has_gap_beside(const Evidence& other) const {
  return std::ranges::any_of(unscored_, [&](CaseId id) { return !std::ranges::binary_search(other.unscored_, id); });
}

Meeting::Meeting(const Evidence& ours, const Evidence& theirs, const Yardstick& yardstick) {
  constexpr double kRoundingError = 1e-12;
  Mean lead;
  double size = 0;
  double more_failures = 0;
  std::size_t our_results = 0;
  std::size_t their_results = 0;
  const auto add_case = [&](Results our_side, Results their_side) {
    Mean gain;
    Mean failure;
    for (const CaseScore& a : our_side) {
      for (const CaseScore& b : their_side) {
        gain.add(yardstick.gain(a, b));
        failure.add(static_cast<int>(a.is_failure()) - static_cast<int>(b.is_failure()));
      }
    }
    if (const std::optional<double> mean = gain.value()) {
      gains.push_back(*mean);
      lead.add(mean);
      size += std::abs(*mean);
    }
    more_failures += failure.value().value_or(0);
  };
  each_shared_case(ours.results(), theirs.results(), [&](Results our_side, Results their_side) {
    add_case(our_side, their_side);
    our_results += our_side.size();
    their_results += their_side.size();
  });
  std::vector<CaseScore> unscorable;
  for (const CaseId id : theirs.unscored()) {
    if (theirs.times_unscored(id) > 1) unscorable.emplace_back(Result{Verdict::kWrongAnswer}, Slot{.input = {id}});
  }
  each_shared_case(ours.results(), unscorable, add_case);
  is_ahead = lead.sum > kRoundingError * size;
  fails_more = more_failures > kRoundingError;
  has_all_ours = our_results == ours.results().size();
  has_all_theirs = their_results == theirs.results().size();
}

}  // namespace ahc
