// Which of some runs is the one to submit.
#pragma once

#include <functional>
#include <span>

#include "stats/yardstick.hpp"

namespace ahc {

// The run with the most accepted cases holds the title until another beats it: on the mean over all the holder's
// cases, or clearly on a part of them. So a few lucky seeds never win. A run that an earlier holder beats cannot take
// it. A duel's runs hold it only among themselves, since no batch could meet them, and so do runs kept out of the
// bests. Null if no run that `may_win` has an accepted case.
const RunScores* champion_of(std::span<const RunScores> runs, const Yardstick& yardstick,
                             const std::function<bool(const Run&)>& may_win = {});

}  // namespace ahc
