// A batch's progress on standard error: failures as they happen, and on a terminal a bar below them.
#pragma once

#include <iostream>

#include "core/timer.hpp"
#include "stats/number_text.hpp"
#include "stats/pairing.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {

class Progress {
 public:
  // The bar shows the difference from `best`, if there is one; of several solvers, the leading one's.
  explicit Progress(std::size_t total, const Baseline* best = nullptr)
      : total_(total), best_(best), has_bar_(is_terminal(Stream::kErrors)) {
    draw();
  }

  ~Progress() {
    show_progress("");
    if (rejections_ > kRejectionsListed) say(fmt::format("... and {} more", rejections_ - kRejectionsListed));
  }

  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // `who` names the solver.
  void add(const std::string& who, const CaseRef& input, const Result& result) {
    constexpr double kSecondsBetweenDraws = 0.1;
    ++done_;
    if (result.score) score_.add(static_cast<double>(*result.score));
    if (const CaseScore* theirs = best_ != nullptr ? best_->find(input.id) : nullptr;
        theirs != nullptr && result.is_judged())
      tallies_.try_emplace(who, best_->yardstick()).first->second.add(CaseScore(result, {.input = input}), *theirs);
    if (result.verdict != Verdict::kAccepted && ++rejections_ <= kRejectionsListed) {
      erase_status_line();
      std::cerr << tinted(kVerdictNames[result.verdict], Tint::kBad, Stream::kErrors) << ' '
                << printable(fmt::format("{}, {}: {}", who, input.description(), result.message)) << '\n';
      draw();
    } else if (elapsed_seconds() > drawn_at_ + kSecondsBetweenDraws) {
      draw();
    }
  }

  void expect_more(std::size_t count) { total_ = done_ + count; }

 private:
  void draw() {
    if (!has_bar_) return;
    constexpr std::size_t kBarWidth = 20;
    drawn_at_ = elapsed_seconds();
    const std::size_t filled = kBarWidth * std::min(done_, total_) / std::max<std::size_t>(total_, 1);
    std::string line = fmt::format("{0:█<{1}}{0:░<{2}} {3}/{4}", "", filled, kBarWidth - filled, done_, total_);
    if (const auto mean = score_.value()) line += "  mean " + with_separators(fmt::format("{:.1f}", *mean));
    line += fmt::format("  {} failed", rejections_);
    if (done_ > 0 && done_ <= total_) {
      const double per_case = (drawn_at_ - began_) / static_cast<double>(done_);
      const auto seconds = std::lround(per_case * static_cast<double>(total_ - done_));
      line += fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
    }
    show_progress(line + difference_from_best());
  }

  std::string difference_from_best() const {
    std::optional<double> highest;
    for (const auto& [who, tally] : tallies_) {
      if (const PairedGain gain = tally.untested_gain(); gain.pairs > 0)
        highest = std::max(gain.mean, highest.value_or(gain.mean));
    }
    if (!highest) return "";
    return "  " + gain_text(*highest, *highest, best_->yardstick().metric(), best_->yardstick().objective()) +
           " vs best";
  }

  static constexpr std::size_t kRejectionsListed = 10;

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
