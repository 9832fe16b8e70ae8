#include "stats/choice_rule.hpp"

#include <random>

#include "support/format.hpp"

namespace ahc {
namespace {

using ChoiceCases = std::vector<const ChoiceCase*>;
using Edges = std::vector<std::vector<double>>;

// Each run's gains over one run.
class GainSums {
 public:
  GainSums(std::size_t runs, std::size_t holder) : holder_(holder), sums_(runs), squares_(runs) {}

  void add(const ChoiceCase& input, double sign = 1) {
    count_ += sign;
    for (std::size_t run = 0; run < sums_.size(); ++run) {
      const double gain = input.worths[run] - input.worths[holder_];
      sums_[run] += sign * gain;
      squares_[run] += sign * gain * gain;
    }
  }

  std::size_t best() const { return std::ranges::max_element(sums_) - sums_.begin(); }

  // The most variance of one run's gains that the two groups' means explain.
  double contrast_with(const GainSums& other) const {
    double most = 0;
    for (std::size_t run = 0; run < sums_.size(); ++run)
      most = std::max(most, std::pow(sums_[run] / count_ - other.sums_[run] / other.count_, 2));
    return most * count_ * other.count_;
  }

  // The greatest gain that is unlikely to be chance, or 0.
  double clear_gain() const {
    constexpr double kDeviations = 2.5;
    double most = 0;
    for (std::size_t run = 0; run < sums_.size(); ++run) {
      if (sums_[run] > kDeviations * std::sqrt(std::max(squares_[run], 0.0)) && squares_[run] > 0)
        most = std::max(most, sums_[run]);
    }
    return most;
  }

 private:
  std::size_t holder_;
  double count_ = 0;
  std::vector<double> sums_;
  std::vector<double> squares_;
};

// Above `low`, and at most `high`. Nothing if none of the given edges is.
std::optional<double> edge_between(double low, double high, const std::vector<double>& given) {
  if (!given.empty()) return first_where(given, [&](double edge) { return low < edge && edge <= high; });
  for (int digits = 1; low < high && digits <= std::numeric_limits<double>::max_digits10; ++digits) {
    for (const double number : {(low + high) / 2, high}) {
      const double edge = parse_real(fmt::format("{:.{}g}", number, digits)).value_or(high);
      if (low < edge && edge <= high) return edge;
    }
  }
  return std::nullopt;
}

// The best split gains clearly. If none does, it is where the runs' order changes most, since a second split may gain.
ChoiceRule grown_rule(ChoiceCases cases, const Edges& edges, int depth) {
  const std::size_t runs = cases.front()->worths.size();
  const auto sums_over = [&](std::size_t holder) {
    GainSums sums(runs, holder);
    for (const ChoiceCase* input : cases) sums.add(*input);
    return sums;
  };
  ChoiceRule rule{sums_over(0).best(), cases};
  std::pair most(0.0, 0.0);
  for (std::size_t feature = 0; depth > 0 && feature < edges.size(); ++feature) {
    std::ranges::stable_sort(cases, {}, [&](const ChoiceCase* input) { return input->features[feature]; });
    GainSums below(runs, rule.run);
    GainSums above = sums_over(rule.run);
    for (std::size_t index = 1; index < cases.size(); ++index) {
      below.add(*cases[index - 1]);
      above.add(*cases[index - 1], -1);
      const std::pair merit(below.clear_gain() + above.clear_gain(), below.contrast_with(above));
      if (merit <= most) continue;
      if (const auto edge =
              edge_between(cases[index - 1]->features[feature], cases[index]->features[feature], edges[feature]))
        std::tie(most, rule.feature, rule.edge) = std::tuple(merit, feature, *edge);
    }
  }
  if (most.first == 0 && most.second == 0) return rule;
  for (const bool is_below : {true, false}) {
    const auto is_on_side = [&](const ChoiceCase* input) {
      return (input->features[rule.feature] < rule.edge) == is_below;
    };
    rule.sides.push_back(grown_rule(filtered(rule.cases, is_on_side), edges, depth - 1));
  }
  if (most.first == 0 && rule.sides[0].sides.empty() && rule.sides[1].sides.empty()) rule.sides.clear();
  return rule;
}

}  // namespace

std::size_t ChoiceRule::run_for(const ChoiceCase& input) const {
  return sides.empty() ? run : sides[input.features[feature] < edge ? 0 : 1].run_for(input);
}

ChoiceRule fit_choice_rule(ChoiceCases cases, const Edges& edges) {
  constexpr int kDepth = 3;
  return grown_rule(std::move(cases), edges, kDepth);
}

PairedGain held_out_gain(const std::vector<ChoiceCase>& cases, const Edges& edges) {
  constexpr std::size_t kFolds = 10;
  ChoiceCases order = mapped(cases, [](const ChoiceCase& input) { return &input; });
  std::ranges::shuffle(order, std::mt19937_64(cases.size()));
  const ChoiceRule whole = fit_choice_rule(order, edges);
  if (whole.sides.empty()) return paired_gain(std::vector<double>(cases.size()));
  std::vector<double> gains;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    ChoiceCases training;
    for (std::size_t index = 0; index < order.size(); ++index) {
      if (index % kFolds != fold) training.push_back(order[index]);
    }
    const ChoiceRule rule = fit_choice_rule(training, edges);
    for (std::size_t index = fold; index < order.size(); index += kFolds)
      gains.push_back(order[index]->worths[rule.run_for(*order[index])] - order[index]->worths[whole.run]);
  }
  return paired_gain(gains);
}

}  // namespace ahc
