// Which of several runs to use for which input: a small decision tree over the inputs' features.
#pragma once

#include "stats/pairing.hpp"

namespace ahc {

struct ChoiceCase {
  std::vector<double> features;
  std::vector<double> worths;  // by run; higher is better
};

struct ChoiceRule {
  std::size_t run = 0;  // the best on these cases
  std::vector<const ChoiceCase*> cases{};

  // If there are `sides`, the first has the cases whose feature is below the edge.
  std::vector<ChoiceRule> sides{};
  std::size_t feature = 0;
  double edge = 0;

  std::size_t run_for(const ChoiceCase& input) const;
};

// It splits only where another run is clearly better. A feature that has `edges` is split only there.
ChoiceRule fit_choice_rule(std::vector<const ChoiceCase*> cases, const std::vector<std::vector<double>>& edges);

// The gain of such a rule over the best single run, by cross-validation: on each case, the rule was fitted without it.
PairedGain held_out_gain(const std::vector<ChoiceCase>& cases, const std::vector<std::vector<double>>& edges);

}  // namespace ahc
