// Annealing's moves on a route. Each cuts out one or two short stretches and joins the loose ends anew.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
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

// Joins one or two pairs of loose ends over the open squares of a route, by a random depth-first search of a bounded
// number of nodes. It takes the first way that is worth enough.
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

class Rewire {
 public:
  enum class Shape : std::uint8_t {
    kDetour,  // one stretch takes another way
    kTrade,   // two stretches that lie side by side do, and may trade tiles
    kCross,   // two such stretches swap ends, which reverses the walk between them
    kTail,    // the walk's end is laid anew
    kBite,    // kCross with the walk's end, which then lies somewhere else
  };

  // `longest` bounds a stretch; the search for a new way gets `effort` nodes for each square cut out.
  Rewire(Shape shape, int longest, int effort) : shape_(shape), longest_(longest), effort_(effort) {}

  std::optional<std::int64_t> propose(Route& route, Rng& rng, double threshold) {
    if (!choose_cuts(route, rng)) return std::nullopt;
    int old_points = 0;
    int nodes = effort_;
    for (const Cut& cut : cuts()) {
      old_points += route.set_tiles(cut.of(route), Access::kOpen);
      nodes += effort_ * cut.count;
    }
    const std::array<LooseEnds, 2> legs = legs_of(route);
    const int least_points = old_points + static_cast<int>(std::ceil(std::max<double>(threshold, -old_points)));
    const int unwanted_points = crosses() ? -1 : old_points;
    const bool found =
        way_.search(route, rng, std::span(legs).first(cut_count()), {least_points, unwanted_points, nodes});
    for (const Cut& cut : cuts()) route.set_tiles(cut.of(route), Access::kClosed);
    if (!found) return std::nullopt;
    return way_.points() - old_points;
  }

  void apply(Route& route) const {
    const auto [first, second] = cuts_;
    if (cut_count() == 2) route.take_out(second.first, second.count);
    route.take_out(first.first, first.count);
    if (cut_count() == 2) {
      const int middle_end = second.first - first.count;
      if (crosses()) route.reverse(first.first, middle_end);
      route.put_in(middle_end, way_.stretch(1));
    }
    route.put_in(first.first, way_.stretch(0));
  }

 private:
  // Places on the route. The start is never cut out.
  struct Cut {
    int first;
    int count;

    int end() const { return first + count; }
    std::span<const Square> of(const Route& route) const { return route.squares().subspan(first, count); }
  };

  bool crosses() const { return shape_ == Shape::kCross || shape_ == Shape::kBite; }
  std::size_t cut_count() const { return shape_ == Shape::kDetour || shape_ == Shape::kTail ? 1 : 2; }
  std::span<const Cut> cuts() const { return std::span(cuts_).first(cut_count()); }

  bool choose_cuts(const Route& route, Rng& rng) {
    const bool at_end = shape_ == Shape::kTail || shape_ == Shape::kBite;
    const int place = at_end ? route.size() - 1 : rng.below(route.size());
    cuts_[0] = at_end ? cut_at_end(route, rng) : cut_around(place, route, rng);
    if (cut_count() == 1) return true;

    const std::optional<int> beside = place_beside(at_end ? cuts_[0].first - 1 : place, route, rng);
    if (!beside) return false;
    cuts_[1] = cut_around(*beside, route, rng);
    if (cuts_[1].first < cuts_[0].first) std::swap(cuts_[0], cuts_[1]);
    return cuts_[0].end() < cuts_[1].first;
  }

  Cut cut_at_end(const Route& route, Rng& rng) const {
    const int count = std::min(rng.between(0, longest_), route.size() - 1);
    return {route.size() - count, count};
  }

  Cut cut_around(int place, const Route& route, Rng& rng) const {
    const int count = rng.between(1, longest_);
    const int first = std::max(1, place - rng.below(count));
    return {first, std::min(count, route.size() - first)};
  }

  // Where another part of the route passes within two squares of `place`, in a random direction.
  static std::optional<int> place_beside(int place, const Route& route, Rng& rng) {
    const Board& board = route.board();
    const int step = board.steps()[rng.below(kDirections.size())];
    Square square = route[place] + step;
    if (square == board.twin(route[place]) || route.is_open(square)) square += step;
    const bool is_own_way =
        square == route[std::max(place - 1, 0)] || square == route[std::min(place + 1, route.size() - 1)];
    if (is_own_way || route.is_open(square)) return std::nullopt;

    const Square twin = board.twin(square);
    const auto squares = route.squares();
    const auto found =
        std::find_if(squares.begin(), squares.end(), [&](Square on) { return on == square || on == twin; });
    if (found == squares.end()) return std::nullopt;  // the frame
    return static_cast<int>(found - squares.begin());
  }

  std::array<LooseEnds, 2> legs_of(const Route& route) const {
    std::array<LooseEnds, 2> legs{};
    for (std::size_t index = 0; const Cut& cut : cuts()) {
      legs[index++] = {route[cut.first - 1], cut.end() < route.size() ? route[cut.end()] : kAnywhere};
    }
    if (crosses()) std::swap(legs[0].to, legs[1].from);
    return legs;
  }

  Shape shape_;
  int longest_;
  int effort_;
  std::array<Cut, 2> cuts_{};
  Reconnection way_;
};

}  // namespace ahc::tiles
