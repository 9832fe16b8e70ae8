// Proves a bundle: builds it as the judge would, and runs it beside the solver that it was made from.
#pragma once

#include "bundle/likeness.hpp"
#include "bundle/submission.hpp"

namespace ahc::bundle {

struct Check {
  std::optional<std::string> compile_errors{};
  Likeness likeness = Likeness::kSame;
  Round cases{};                            // none if it is no problem's solver; if it failed, those of the last round
  std::string conditions{};                 // as options, if it failed under others than the judge's
  std::optional<std::int64_t> same_work{};  // with which a timed solver and its bundle gave the same answers
  bool is_fused = false;                    // the answers differ, but only through fused multiplications

  bool has_failed() const { return compile_errors || !passes(likeness); }
};

Check check_submission(const Workspace& workspace, const Submission& submission,
                       const std::optional<std::string>& seeds);

// Indexes that have each feature's lowest and highest value, and then the first others, up to `least` in all.
// Those with the most such values come first.
std::vector<std::size_t> covering_cases(const std::vector<Features>& cases, std::size_t least);

}  // namespace ahc::bundle
