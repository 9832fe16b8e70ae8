// One wave for each set of keys, smaller sets first. A wave starts from every key that completes its set, each at the
// time a walker got there, and ends at the keys of other kinds. So any one key takes two waves, and the cost is
// O(2^kinds) waves however many keys lie about.
//
// When there are more than two, the waves keep to where a route within some slack of the plain way out could pass.
// The slack grows until one does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "maze/answer.hpp"
#include "maze/tracer.hpp"
#include "maze/wave.hpp"
#include "search/exact.hpp"

namespace ahc::maze {

class MultiSourceSearch {
 public:
  MultiSourceSearch(const Maze& maze, const search::Limits& limits)
      : maze_(maze), limits_(limits.beside(Wave::bytes_for(maze))), wave_(maze), steps_out_(wave_.blocks().count()) {}

  std::optional<Route> run(Detail detail) {
    if (maze_.is_goal(maze_.start, 0)) return Route{0, {maze_.start}};
    const bool takes_two_waves = maze_.doors.empty() && maze_.keys_needed <= 1;
    if (takes_two_waves || !maze_.ends_at_exit) {
      search_within(kFar);
    } else if (const std::optional<int> way_out = measure_way_out()) {
      constexpr int kFirstSlack = 2;
      constexpr int kSlackGrowth = 4;
      for (int slack = kFirstSlack; !search_within(*way_out + slack);)
        slack = std::min(slack, kFar / kSlackGrowth) * kSlackGrowth;
    }
    if (!goal_) return std::nullopt;
    return Route{goal_->time, detail == Detail::kCells ? trace() : std::vector<Cell>()};
  }

 private:
  // Past any route: one takes at most a step for each cell and kind of key.
  static constexpr int kFar = 1 << 30;
  static_assert(kFar / kMostCells > std::numeric_limits<KeySet>::digits);

  // Finds for each block the fewest steps from any of its cells to an exit, with every door open that has a key.
  // Returns those steps from the start; nothing if even so the start, or too many of the keys, are cut off.
  std::optional<int> measure_way_out() {
    std::optional<int> from_start;
    std::ranges::fill(steps_out_, kFar);
    wave_.restart(maze_.key_kinds);
    for (const Cell exit : maze_.exits) wave_.add_source(exit);
    for (int steps = 0; !wave_.is_spent(); ++steps) {
      limits_.spend();
      wave_.advance([steps, steps_out = steps_out_.data()](Block block, Bits cells) {
        steps_out[block] = std::min(steps_out[block], steps);
        return cells;
      });
      if (!from_start && wave_.has_passed(maze_.start)) from_start = steps;
    }
    KeySet within_reach = 0;
    for (const Cell key : maze_.keys) within_reach |= wave_.has_passed(key) ? maze_.squares[key].gives() : 0;
    return maze_.has_enough(within_reach) ? from_start : std::nullopt;
  }

  // Looks for the shortest route of at most `longest` steps. Returns false if a longer one may be all there is.
  bool search_within(int longest) {
    longest_ = longest;
    has_pruned_ = false;
    arrival_count_ = 0;
    layers_ = {{maze_.settled(0), {{0, maze_.start, 0}}}};
    // A wave adds to larger key sets only, which the map has still to come to.
    for (auto& [held, arrivals] : layers_) {
      std::sort(arrivals.begin(), arrivals.end());
      spread(held, arrivals);
    }
    return goal_ || !has_pruned_;
  }

  void spread(KeySet held, const std::vector<Arrival>& sources) {
    if (sources.front().time >= longest_) return;
    mark_stops(held);
    wave_.restart(held);
    auto source = sources.begin();
    for (int time = 0; time <= longest_ && (source != sources.end() || !wave_.is_spent()); ++time) {
      limits_.spend();
      if (wave_.is_spent()) time = source->time;
      for (; source != sources.end() && source->time == time; ++source) wave_.add_source(source->cell);
      advance(held, time);
    }
  }

  void advance(KeySet held, int time) {
    const int steps_left = longest_ - time;
    int farthest = 0;
    wave_.advance([&, steps_out = steps_out_.data(), stops = stops_.data()](Block block, Bits cells) {
      farthest = std::max(farthest, steps_out[block]);
      cells &= steps_out[block] <= steps_left ? ~Bits{0} : 0;
      if ((cells & stops[block]) != 0) [[unlikely]] {
        wave_.blocks().for_each_cell(block, cells & stops[block], [&](Cell cell) { arrive({time, cell, held}); });
      }
      return cells & ~stops[block];
    });
    has_pruned_ = has_pruned_ || farthest >= steps_left;
  }

  // Where a walker with these keys gains another kind, or is done.
  void mark_stops(KeySet held) {
    stops_.assign(steps_out_.size(), 0);
    for (const Cell key : maze_.keys) {
      if ((maze_.squares[key].gives() & ~held) != 0) wave_.blocks().insert(stops_, key);
    }
    if (!maze_.has_enough(held)) return;
    for (const Cell exit : maze_.exits) wave_.blocks().insert(stops_, exit);
  }

  void arrive(const Arrival& arrival) {
    const KeySet held = maze_.settled(arrival.held_before | maze_.squares[arrival.cell].gives());
    if (maze_.is_goal(arrival.cell, held)) {
      goal_ = arrival;
      longest_ = arrival.time - 1;
      return;
    }
    layers_[held].push_back(arrival);
    // A vector that doubles holds its old array and the new one.
    constexpr std::size_t kBytesPerArrival = 3 * sizeof(Arrival);
    constexpr std::size_t kBytesPerLayer = 96;
    limits_.check_memory(++arrival_count_ * kBytesPerArrival + layers_.size() * kBytesPerLayer);
  }

  std::vector<Cell> trace() {
    Tracer tracer(wave_, *goal_);
    while (!tracer.is_done()) tracer.trace_leg(layers_.at(tracer.head().held_before), limits_);
    return tracer.cells();
  }

  const Maze& maze_;
  search::Limits limits_;
  Wave wave_;
  std::vector<int> steps_out_;  // by block
  CellSet stops_;
  std::map<KeySet, std::vector<Arrival>> layers_;  // by the keys held on arriving
  std::size_t arrival_count_ = 0;
  int longest_ = 0;
  bool has_pruned_ = false;
  std::optional<Arrival> goal_;
};

inline std::optional<Route> multi_source_search(const Maze& maze, const search::Limits& limits, Detail detail) {
  return MultiSourceSearch(maze, limits).run(detail);
}

}  // namespace ahc::maze
