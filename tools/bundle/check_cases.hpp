// The cases on which a bundle is checked.
#pragma once

#include "bundle/likeness.hpp"
#include "bundle/submission.hpp"

namespace ahc::bundle {

// Indexes that have each feature's lowest and highest value, and then the first others, up to `least` in all.
// Those with the most such values come first.
std::vector<std::size_t> covering_cases(const std::vector<Features>& cases, std::size_t least);

// Those of `seeds`. Without that, they cover the run's cases, or the default seeds.
// A stored result is there if the run had the bundle's strategy, parameters and problem settings.
Round cases_to_check(const Workspace& workspace, const Submission& submission, const std::optional<std::string>& seeds,
                     std::size_t least);

}  // namespace ahc::bundle
