// Joins one or two pairs of loose ends over the open squares of a route, by a random depth-first search of a bounded
// number of nodes. It takes the first way that is worth enough.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "tiles/anneal/route.hpp"

namespace ahc::tiles {

// The `to` of a leg that ends the walk, wherever it stops.
inline constexpr Square kAnywhere = -1;

struct LooseEnds {
  Square from;
  Square to;
};

class Reconnection {
 public:
  struct Demand {
    int least_points;
    int unwanted_points;  // the old way's, since a way of exactly that worth is nearly always the old one
    int nodes;
  };

  // On success the stretches hold the squares between each leg's ends. The route is left as it was.
  bool search(Route& route, Rng& rng, std::span<const LooseEnds> legs, const Demand& demand) {
    route_ = &route;
    rng_ = &rng;
    legs_ = legs;
    demand_ = demand;
    for (auto& stretch : stretches_) stretch.clear();
    if (!extend(0, legs.front().from, 0)) return false;
    for (auto& stretch : stretches_) std::reverse(stretch.begin(), stretch.end());
    return true;
  }

  int points() const { return points_; }
  std::span<const Square> stretch(std::size_t leg) const { return stretches_[leg]; }

 private:
  static constexpr int kWays = kDirections.size();

  // Collects the squares of a success as it unwinds, so last first.
  bool extend(std::size_t leg, Square at, int points) {
    const Board& board = route_->board();
    const Square to = legs_[leg].to;
    if ((to == kAnywhere || board.are_neighbours(at, to)) && finish_leg(leg, points)) return true;

    const unsigned open = board.open_directions(route_->access(), at);
    if (open == 0) return false;
    // The directions are tried in rotation, from a random one.
    const int first = rng_->below(kWays);
    unsigned untried = ((open | open << kWays) >> first) % (1U << kWays);
    for (; untried != 0 && --demand_.nodes >= 0; untried &= untried - 1) {
      const Square next = at + board.steps()[(first + std::countr_zero(untried)) % kDirections.size()];
      route_->set_tile(next, Access::kClosed);
      const bool found = extend(leg, next, points + board.points(next));
      route_->set_tile(next, Access::kOpen);
      if (found) {
        stretches_[leg].push_back(next);
        return true;
      }
    }
    return false;
  }

  bool finish_leg(std::size_t leg, int points) {
    if (leg + 1 < legs_.size()) return extend(leg + 1, legs_[leg + 1].from, points);
    points_ = points;
    return points >= demand_.least_points && points != demand_.unwanted_points;
  }

  Route* route_ = nullptr;
  Rng* rng_ = nullptr;
  std::span<const LooseEnds> legs_;
  Demand demand_{};
  int points_ = 0;
  std::array<std::vector<Square>, 2> stretches_;
};

}  // namespace ahc::tiles
