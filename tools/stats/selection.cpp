#include "stats/selection.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "support/format.hpp"

namespace ahc {
namespace {

// Reads each case's features once, and notes every name that it comes across.
class ValueSource {
 public:
  explicit ValueSource(const Store& store) : store_(store) {}

  CaseValues of(const CaseResult& entry) {
    const auto [place, is_new] = features_.try_emplace(entry.input.id);
    if (is_new) place->second = store_.features(entry.input.id);
    const CaseValues values{&entry.input, &place->second, &entry.result};
    if (is_new || !entry.result.reported.empty()) names_.merge(values.names());
    return values;
  }

  const std::set<std::string>& names() const { return names_; }

 private:
  const Store& store_;
  std::unordered_map<CaseId, Features> features_;
  std::set<std::string> names_;
};

struct GroupMember {
  CaseValue value;
  std::size_t run;
  const CaseResult* entry;
};

// Numbers first, in order, and then words.
bool comes_before(const GroupMember& a, const GroupMember& b) {
  if (a.value.number && b.value.number) return *a.value.number < *b.value.number;
  if (a.value.number || b.value.number) return a.value.number.has_value();
  return a.value.text < b.value.text;
}

using MemberSpan = std::span<const GroupMember>;

// Equal values always stay together.
std::vector<MemberSpan> split_into_bins(MemberSpan sorted, std::size_t most_bins) {
  std::vector<MemberSpan> by_value;
  for (MemberSpan rest = sorted; !rest.empty(); rest = rest.subspan(by_value.back().size())) {
    by_value.emplace_back(rest.begin(), std::upper_bound(rest.begin(), rest.end(), rest.front(), comes_before));
  }
  if (by_value.size() <= most_bins) return by_value;
  const auto bin_of = [&](MemberSpan members) { return (members.data() - sorted.data()) * most_bins / sorted.size(); };
  std::vector<MemberSpan> bins;
  for (const MemberSpan members : by_value) {
    if (!bins.empty() && members.front().value.number && bin_of(members) == bin_of(bins.back())) {
      bins.back() = {bins.back().data(), bins.back().size() + members.size()};
    } else {
      bins.push_back(members);
    }
  }
  return bins;
}

std::string bin_label(MemberSpan members) {
  const auto show = [](const CaseValue& value) {
    const bool is_long_fraction = value.number && value.text.find('.') != std::string::npos;
    return is_long_fraction ? fmt::format("{:.5g}", static_cast<double>(*value.number)) : value.text;
  };
  const std::string first = show(members.front().value);
  return comes_before(members.front(), members.back()) ? first + ".." + show(members.back().value) : first;
}

void check_comparable(const Run& a, const Run& b) {
  if (a.problem == b.problem && a.objective == b.objective) return;
  const std::string cause =
      a.problem.name != b.problem.name
          ? fmt::format("they are of different problems, {} and {}", a.problem.name, b.problem.name)
          : "they were scored by different tools or settings; `ahc rescore` scores stored answers again";
  throw InputError(fmt::format("{} and {} cannot be compared: {}", quote(a.name), quote(b.name), cause));
}

}  // namespace

Scoreboard load_scoreboard(const Store& store, const std::vector<Run>& runs, Metric metric, const Filter& filter) {
  std::vector<RunResults> loaded;
  ValueSource values(store);
  for (const Run& run : runs) {
    check_comparable(runs.front(), run);
    loaded.push_back(store.results(run));
    if (filter.keeps_all()) continue;
    std::erase_if(loaded.back().cases, [&](const CaseResult& entry) { return !filter.keeps(values.of(entry)); });
  }
  if (!values.names().empty()) filter.check_names(values.names());
  return {std::move(loaded), store.best_scores(runs.front().problem, runs.front().objective), metric};
}

std::vector<CaseGroup> group_cases(const Store& store, const Scoreboard& board, const std::string& name,
                                   std::size_t most_bins) {
  ValueSource values(store);
  std::vector<GroupMember> members;
  std::vector<RunResults> without_cases;
  for (const RunResults& run : board.runs()) {
    for (const CaseResult& entry : run.cases) {
      members.push_back({values.of(entry).find(name).value_or(CaseValue{"(none)", {}}), without_cases.size(), &entry});
    }
    without_cases.push_back({run.run, {}});
  }
  if (!members.empty() && !values.names().contains(name)) {
    throw InputError({"--by"}, unknown_name("name", name, {values.names().begin(), values.names().end()}));
  }
  std::sort(members.begin(), members.end(), comes_before);

  const BestScores bests = store.best_scores(board.runs().front().run.problem, board.objective());
  std::vector<CaseGroup> groups;
  for (const MemberSpan bin : split_into_bins(members, most_bins)) {
    std::vector<RunResults> runs = without_cases;
    for (const GroupMember& member : bin) runs[member.run].cases.push_back(*member.entry);
    groups.push_back({bin_label(bin), Scoreboard(std::move(runs), bests, board.metric())});
  }
  return groups;
}

}  // namespace ahc
