// Decides from their answers whether a bundle is the measured solver. Nothing in this file runs a program.
//
// If the solver repeats its answers, the bundle must give the same ones. If not, the bundle must not score clearly
// worse than the solver's two runs of each case allow. Scores have outliers, so a doubtful round is played again.
#pragma once

#include "store/records.hpp"

namespace ahc::bundle {

struct Sample {
  Result result{Verdict::kInternalError};  // until it has run
  std::string answer{};

  bool is_accepted() const { return result.verdict == Verdict::kAccepted; }
};

struct CaseTrial {
  Text input{};
  std::optional<Result> stored{};  // the run's, if that was accepted
  Sample solver{};
  Sample bundle{};
  Sample solver_again{};
  KeyValues variables{};  // the values of the formulas
};

using Round = std::vector<CaseTrial>;

// With fewer, the solver's spread is too uncertain.
inline constexpr std::size_t kSmallestRound = 4;

enum class Likeness : std::uint8_t { kSame, kWithinSpread, kDifferent, kWorse, kFails };

inline bool passes(Likeness likeness) { return likeness <= Likeness::kWithinSpread; }

// The solver may print more lines, as for debugging, if they leave the score as it is.
bool is_same_answer(const Sample& bundle, const Sample& solver);

// Also if neither the solver nor the run passed the case.
bool is_same(const CaseTrial& trial);

struct Player {
  std::function<void(Round&)> run_both;
  std::function<void(Round&)> run_solver_again;
};

// `round` ends as the last one that was played.
Likeness compare(Round& round, Objective objective, const Player& player);

}  // namespace ahc::bundle
