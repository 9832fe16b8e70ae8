// A batch's progress on standard error: failures as they happen, and on a terminal a bar below them.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "core/timer.hpp"
#include "stats/pairing.hpp"
#include "support/mean.hpp"

namespace ahc {

class Progress {
 public:
  // The bar shows the difference from `best`, if there is one; of several solvers, the leading one's.
  explicit Progress(std::size_t total, const Baseline* best = nullptr);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // `who` names the solver.
  void add(const std::string& who, const CaseRef& input, const Result& result);

 private:
  void draw();
  std::string difference_from_best() const;

  std::size_t total_;
  const Baseline* best_;
  std::map<std::string, PairTally> tallies_;  // by solver
  bool has_bar_;
  std::size_t done_ = 0;
  std::size_t rejections_ = 0;
  Mean score_;
  double began_ = elapsed_seconds();
  double drawn_at_ = 0;
};

}  // namespace ahc
