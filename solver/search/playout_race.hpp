// Chooses a move in a game with chance, by playouts. Every move is tried on the same random futures, so luck cancels
// out of their differences. A move that is clearly behind the leader is dropped, and the others get its time.
// A unit of work is a playout.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/context.hpp"
#include "core/internal/debug_build.hpp"
#include "search/internal/meter.hpp"

namespace ahc::search {

struct PlayoutRace {
  double share = 1;       // of the budget that is left now
  double confidence = 3;  // a move is dropped when it is this many standard errors behind
  int first_rounds = 16;  // no move is dropped before it has had this many futures
};

namespace race_detail {

// The running moves, with the sums that give the mean and the variance of the difference of any two.
class Standings {
 public:
  explicit Standings(int moves) : running_(moves), totals_(moves), products_(totals_.size() * totals_.size()) {
    std::iota(running_.begin(), running_.end(), 0);
  }

  const std::vector<int>& running() const { return running_; }
  int rounds() const { return rounds_; }
  int leader() const {
    return *std::ranges::max_element(running_, {}, [&](int move) { return totals_[move]; });
  }

  // `scores` are by move. O(running^2).
  void add_round(const std::vector<double>& scores) {
    const double base = scores[running_.front()];  // only differences count, and large scores would round them away
    for (const int move : running_) {
      totals_[move] += scores[move] - base;
      for (const int other : running_) product(move, other) += (scores[move] - base) * (scores[other] - base);
    }
    ++rounds_;
  }

  void drop_hopeless(double confidence) {
    precondition(rounds_ >= 2, "a variance needs two rounds");
    const int best = leader();
    std::erase_if(running_, [&](int move) {
      const double lead = totals_[best] - totals_[move];
      const double squares = product(best, best) - 2 * product(best, move) + product(move, move);
      const double variance = (squares - lead * lead / rounds_) / (rounds_ - 1);
      return lead > 0 && lead * lead > confidence * confidence * variance * rounds_;
    });
  }

 private:
  double& product(int move, int other) { return products_[move * totals_.size() + other]; }

  std::vector<int> running_;
  std::vector<double> totals_;
  std::vector<double> products_;
  int rounds_ = 0;
};

}  // namespace race_detail

// Returns the move, from 0 to below `moves`, with the highest mean score. `draw_future(rng)` returns what chance will
// do, and `play_out(move, future)` the score that the move then leads to. Time that is not needed stays in the budget.
template <class DrawFuture, class PlayOut>
int best_move(const PlayoutRace& race, int moves, Context& context, DrawFuture draw_future, PlayOut play_out) {
  precondition(moves > 0, "best_move needs a move");
  Meter meter(context.budget);
  const double end = meter.used() + std::min(race.share, 1.0) * meter.left();
  race_detail::Standings standings(moves);
  std::vector<double> scores(moves);
  while (standings.running().size() > 1 && (meter.used() < end || standings.rounds() == 0)) {
    const auto future = draw_future(context.rng);
    for (const int move : standings.running()) scores[move] = static_cast<double>(play_out(move, future));
    meter.spend(std::ssize(standings.running()));
    standings.add_round(scores);
    if (standings.rounds() >= std::max(race.first_rounds, 2)) standings.drop_hopeless(race.confidence);
  }
  return standings.leader();
}

}  // namespace ahc::search
