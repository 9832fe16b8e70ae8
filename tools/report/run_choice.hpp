// `ahc choose`: which of the stored runs is best for which input, and what choosing gains.
#pragma once

#include <nlohmann/json.hpp>

#include "workspace/run_finder.hpp"

namespace ahc {

struct ChoiceReport {
  std::string text;
  nlohmann::json fields;
};

// Throws InputError if the runs share too few cases, or if a solver could not read what `by` names.
ChoiceReport choose_among_runs(const Workspace& workspace, const ComparisonRequest& request,
                               const std::vector<Expression>& by);

}  // namespace ahc
