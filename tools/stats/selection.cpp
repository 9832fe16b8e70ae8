#include "stats/selection.hpp"

#include <tuple>

#include "support/format.hpp"

namespace ahc {
namespace {

// Reads each case's features once, and notes every name that it comes across.
class ValueSource {
 public:
  ValueSource(const Store& store, const Scoreboard& board, const FeatureReader& reader,
              std::unordered_map<CaseId, Features> more = {})
      : store_(store), board_(board), reader_(reader), features_(std::move(more)) {}

  // Calls `visit(run, entry, values)`.
  template <class Visit>
  void each_case(Visit visit) {
    for (std::size_t run = 0; run < board_.runs().size(); ++run) {
      for (const CaseResult& entry : results_behind(store_, board_.runs()[run]).cases) visit(run, entry, of(entry));
    }
  }

  // Where there is no case, no name is wrong.
  void check_names(const auto& user) const {
    if (!names_.empty()) user.check_names(names_);
  }

 private:
  CaseValues of(const CaseResult& entry) {
    const bool is_new = read_.insert(entry.input.id).second;
    Features& features = features_[entry.input.id];
    if (is_new) features.merge(store_.features(entry.input.id, reader_));
    const CaseValues values{&entry.input, &features, &entry.result, board_.yardstick().relative(entry)};
    const auto is_unseen = [&](const auto& reported) { return reported_.insert(reported.first).second; };
    if (is_new || std::ranges::any_of(entry.result.reported, is_unseen)) names_.merge(values.names());
    return values;
  }

  const Store& store_;
  const Scoreboard& board_;
  const FeatureReader& reader_;
  std::unordered_map<CaseId, Features> features_;
  CaseSet read_;
  std::set<std::string> reported_;
  std::set<std::string> names_;
};

std::string bin_edge_text(long double number) {
  return number == std::floor(number) ? fmt::format("{:.0f}", number)
                                      : fmt::format("{:.5g}", static_cast<double>(number));
}

// Numbers come first, in order, and then each word by itself. Equal values always stay together.
class Bins {
 public:
  void note(const CaseValue& value) {
    ++count_;
    if (value.number) {
      numbers_.push_back(*value.number);
    } else {
      words_.try_emplace(value.text);
    }
  }

  // Ends the noting, and gives the labels.
  std::vector<std::string> settle(std::size_t most_bins, const std::vector<double>& edges) {
    std::vector<std::string> labels = edges.empty() ? cut_evenly(most_bins) : cut_at(edges);
    for (auto& [word, bin] : words_) {
      bin = labels.size();
      labels.push_back(word);
    }
    return labels;
  }

  // Nothing for a value that was not noted, as of a case that has ended since.
  std::optional<std::size_t> bin_of(const CaseValue& value) const {
    if (!value.number) return words_.contains(value.text) ? std::optional(words_.at(value.text)) : std::nullopt;
    const auto bin = std::ranges::lower_bound(highest_, *value.number);
    return bin != highest_.end() ? std::optional<std::size_t>(bin - highest_.begin()) : std::nullopt;
  }

 private:
  // An edge belongs to the bin above it.
  std::vector<std::string> cut_at(const std::vector<double>& edges) {
    std::vector<std::string> labels;
    for (std::string lower; const double edge : edges) {
      highest_.push_back(std::nexttoward(static_cast<long double>(edge), -HUGE_VALL));
      labels.push_back(fmt::format("{}<{}", std::exchange(lower, fmt::format("{}..", edge)), edge));
    }
    highest_.push_back(HUGE_VALL);
    labels.push_back(fmt::format(">={}", edges.back()));
    return labels;
  }

  std::vector<std::string> cut_evenly(std::size_t most_bins) {
    std::ranges::sort(numbers_);
    std::size_t distinct = words_.size();
    for (std::size_t index = 0; index < numbers_.size(); ++index) distinct += starts_a_value(index);
    std::vector<std::string> labels;
    for (std::size_t index = 0, first = 0; index < numbers_.size(); ++index) {
      if (!starts_a_value(index)) continue;
      if (index > 0 && distinct > most_bins && index * most_bins / count_ == first * most_bins / count_) {
        highest_.back() = numbers_[index];
        labels.back() = bin_edge_text(numbers_[first]) + ".." + bin_edge_text(numbers_[index]);
      } else {
        first = index;
        highest_.push_back(numbers_[index]);
        labels.push_back(bin_edge_text(numbers_[index]));
      }
    }
    return labels;
  }

  bool starts_a_value(std::size_t index) const { return index == 0 || numbers_[index] != numbers_[index - 1]; }

  std::size_t count_ = 0;
  std::vector<long double> numbers_;
  std::vector<long double> highest_;  // of each bin
  std::map<std::string, std::size_t> words_;
};

CaseValue group_value(const Expression& by, const CaseValues& values) {
  return by.value(values).value_or(CaseValue{"(none)", {}});
}

}  // namespace

RunResults results_behind(const Store& store, const RunScores& scores) {
  RunResults results = store.results(scores.run);
  std::erase_if(results.cases, [&](const CaseResult& entry) {
    if (!entry.result.is_judged()) return scores.sheet.totals.unscored.empty();
    return !std::ranges::binary_search(scores.sheet.cases, entry.position, {}, &CaseScore::position);
  });
  return results;
}

Scoreboard narrowed(const Store& store, const Scoreboard& board, const Filter& filter, const FeatureReader& features) {
  ValueSource source(store, board, features);
  std::vector<ScoreSheet> sheets(board.runs().size());
  source.each_case([&](std::size_t run, const CaseResult& entry, const CaseValues& values) {
    if (filter.keeps(values)) sheets[run].add(entry, board.runs()[run].run.conditions.limits);
  });
  source.check_names(filter);
  return board.with_sheets(std::move(sheets));
}

CaseGroups::CaseGroups(const Store& store, const Scoreboard& board, const std::vector<Expression>& by,
                       std::size_t most_bins, const FeatureReader& features,
                       std::unordered_map<CaseId, Features> more_features)
    : whole_(board) {
  ValueSource source(store, board, features, std::move(more_features));
  std::vector<Bins> bins(by.size());
  source.each_case([&](std::size_t, const CaseResult&, const CaseValues& values) {
    for (std::size_t axis = 0; axis < by.size(); ++axis) bins[axis].note(group_value(by[axis], values));
  });
  for (std::size_t axis = 0; axis < by.size(); ++axis) {
    source.check_names(by[axis]);
    axes_.push_back({by[axis].text(), bins[axis].settle(most_bins, by[axis].edges())});
  }
  source.each_case([&](std::size_t run, const CaseResult& entry, const CaseValues& values) {
    Place place;
    for (std::size_t axis = 0; axis < by.size(); ++axis) {
      const std::optional<std::size_t> bin = bins[axis].bin_of(group_value(by[axis], values));
      if (!bin) return;
      place.push_back(*bin);
    }
    sheets_[place][run].add(entry, board.runs()[run].run.conditions.limits);
  });
}

void CaseGroups::each_group(const std::function<void(const Place&, const Scoreboard&)>& visit) const {
  for (const auto& [place, by_run] : sheets_) {
    std::vector<ScoreSheet> sheets(whole_.runs().size());
    for (const auto& [run, sheet] : by_run) sheets[run] = sheet;
    visit(place, whole_.with_sheets(std::move(sheets)));
  }
}

void sort_worst_first(std::vector<CaseResult>& cases, const Yardstick& yardstick) {
  const int direction = direction_of(Metric::kAbsolute, yardstick.objective());
  const auto key_of = [&](const CaseResult& entry) {
    const std::optional<double> relative = yardstick.relative(entry);
    return std::tuple(!entry.result.is_failure(), !entry.result.score, !relative, relative,
                      direction * WideScore{entry.result.score.value_or(0)}, &entry - cases.data());
  };
  // Each key is made once: a report sorts every run.
  std::vector<decltype(key_of(cases.front()))> keys(cases.size());
  std::ranges::transform(cases, keys.begin(), key_of);
  std::ranges::sort(keys);
  cases = mapped(keys, [&](const auto& key) { return std::move(cases[std::get<std::ptrdiff_t>(key)]); });
}

}  // namespace ahc
