// The beam: sweeps a window forward, stage by stage, and finds the best way through it that leaves one path.
// A state is a Mask and a Frontier. It is dropped when its score plus the guide cannot beat the best path known;
// beyond `width`, the least promising go too. With no such cut, and a guide that allows any U-turn, the result is
// optimal. The present path's own state is always kept, so the result is never worse. O(steps * width).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "tiles/strip/branch.hpp"
#include "tiles/strip/frontier.hpp"
#include "tiles/strip/guide.hpp"
#include "tiles/strip/scratch.hpp"
#include "tiles/strip/sweep.hpp"

namespace ahc::tiles::strip {

inline constexpr int kUnboundedWidth = std::numeric_limits<int>::max();

class Beam {
 public:
  // Returns how much more than the present path the best way gains.
  int run(const Sweep& sweep, const Guide& guide, int width) {
    start(sweep);
    const int present_score = best_score_;
    for (int stage = 0; stage < sweep.stage_count() && layer_.size() > 0; ++stage) {
      const Guide::Table ahead = guide.before_stage(stage + 1);
      const Branch present = branch_out(sweep, stage);
      drop_hopeless(ahead, present);
      if (std::cmp_greater(layer_.size(), width)) keep_best(width);
      connect(sweep, stage);
      merge_equals();
      states_ += static_cast<int>(layer_.size());
    }
    return best_score_ - present_score;
  }

  // The best way of the last run, by step.
  std::span<const Action> actions(const Sweep& sweep) {
    actions_.assign(sweep.steps().size(), {});
    History history = best_history_;
    for (int stage = best_stage_; stage >= 0; --stage) {
      const Stage steps = sweep.stage(stage);
      for (int at = kStageSteps - 1; at >= 0; --at, history >>= kMoveBits) {
        actions_[stage * kStageSteps + at] = (*steps[at].moves)[history & kLastMove].action;
      }
      if (stage > 0) history = histories_.items()[first_history_[stage - 1] + history];
    }
    return actions_;
  }

  // How many states the last run kept, summed over its stages.
  int states() const { return states_; }

 private:
  void start(const Sweep& sweep) {
    Branch* root = layer_.reserve(1);
    *root = {.score = 0, .mask = sweep.first_mask(), .history = 0};
    layer_.end_at(root + 1);
    *frontiers_.reserve(1) = Frontier();
    histories_.end_at(histories_.data());
    first_history_.clear();
    present_ahead_ = 0;
    for (const Step& step : sweep.steps()) present_ahead_ += step.gain[step.present.walked];
    present_is_open_ = true;
    best_score_ = present_ahead_;
    states_ = 0;
  }

  // Replaces the layer by all its branches through a stage. Returns the one that follows the present path.
  Branch branch_out(const Sweep& sweep, int stage) {
    Branch present = layer_.items()[0];
    // A better way to the present path's state is a better path, so the bar rises before the sweep is over.
    if (present_is_open_) best_score_ = std::max(best_score_, present.score + present_ahead_);
    for (const Step& step : sweep.stage(stage)) {
      const Fork fork(step, sweep.columns());
      if (present_is_open_) present = fork.take(present, step.present);
      present_ahead_ -= step.gain[step.present.walked];
      fork.take_all(layer_.items(), spare_);
      std::swap(layer_, spare_);
    }
    return present;
  }

  // Keeps the branches whose bound is above the best score, and notes each one's bound.
  // Also puts the present path's branch first, where it stays.
  void drop_hopeless(Guide::Table ahead, const Branch& present) {
    Branch* out = spare_.reserve(layer_.size() + 1);
    int* bounds = bounds_.reserve(layer_.size() + 1);
    std::size_t kept = present_is_open_;
    out[0] = present;
    bounds[0] = best_score_;
    const History kept_already = present_is_open_ ? present.history : ~History{0};
    const int bar = best_score_;
    for (const Branch branch : layer_.items()) {
      const int bound = branch.score + ahead[branch.mask];
      out[kept] = branch;
      bounds[kept] = bound;
      kept += int{bound > bar} & int{branch.history != kept_already};
    }
    spare_.end_at(out + kept);
    bounds_.end_at(bounds + kept);
    std::swap(layer_, spare_);
  }

  // A counting sort's first half: branches are told apart only by how many levels their bound is below the best.
  void keep_best(int width) {
    constexpr unsigned kRanks = 64;
    const auto branches = layer_.items();
    const auto bounds = bounds_.items();
    const int top = std::ranges::max(bounds);
    if (present_is_open_) bounds[0] = top;
    const auto rank_of = [top](int bound) {
      return std::min<unsigned>(static_cast<unsigned>(top - bound) / kPointsPerLevel, kRanks - 1);
    };
    std::array<int, kRanks> counts{};
    for (const int bound : bounds) ++counts[rank_of(bound)];
    unsigned last_rank = 0;
    int room = width;
    while (counts[last_rank] < room) room -= counts[last_rank++];
    Branch* out = branches.data();
    for (std::size_t at = 0; at < branches.size(); ++at) {
      const unsigned rank = rank_of(bounds[at]);
      *out = branches[at];
      room -= int{rank == last_rank};
      out += int{rank < last_rank + unsigned{room >= 0}};
    }
    layer_.end_at(out);
  }

  // Works out each branch's Frontier, and drops those that closed a loop. The others are states again:
  // their history is put by, and begins anew with the number of their Frontier.
  void connect(const Sweep& sweep, int stage) {
    const auto branches = layer_.items();
    const Frontier* parents = frontiers_.data();
    Frontier* frontiers = spare_frontiers_.reserve(branches.size());
    int* loops = loops_.reserve(branches.size());
    first_history_.push_back(histories_.size());
    History* histories = histories_.reserve(histories_.size() + branches.size()) + histories_.size();
    for (std::size_t at = 0; at < branches.size(); ++at) {
      histories[at] = branches[at].history;
      frontiers[at] = parents[histories[at] >> kMoveBits * kStageSteps];
      loops[at] = 0;
    }
    histories_.end_at(histories + branches.size());
    std::swap(frontiers_, spare_frontiers_);

    // Step by step, not branch by branch: a join that follows another on one Frontier waits for its stores.
    int shift = kMoveBits * kStageSteps;
    for (const Step& step : sweep.stage(stage)) {
      shift -= kMoveBits;
      const MoveTable& moves = *step.moves;
      for (std::size_t at = 0; at < branches.size(); ++at) {
        const Move& move = moves[histories[at] >> shift & kLastMove];
        loops[at] += int{frontiers[at].join(step.slots[move.joins[0]], step.slots[move.joins[1]])};
      }
    }

    const bool may_finish = sweep.is_past_terminals(stage);
    Branch* out = branches.data();
    for (std::size_t at = 0; at < branches.size(); ++at) {
      const Branch& branch = branches[at];
      if (may_finish && loops[at] == 1 && !sweep.has_loose_ends(stage + 1, branch.mask)) finish(stage, branch);
      *out = {branch.score, branch.mask, at};
      out += int{loops[at] == 0};
    }
    layer_.end_at(out);
  }

  // The one loop that may close is the whole path, its end joined to its start.
  void finish(int stage, const Branch& branch) {
    if (&branch == layer_.items().data()) present_is_open_ = false;
    if (branch.score < best_score_) return;
    best_score_ = branch.score;
    best_stage_ = stage;
    best_history_ = branch.history;
  }

  // The hash table holds one state in each entry. A clash only lets a duplicate live a little longer.
  void merge_equals() {
    constexpr std::size_t kEntriesPerState = 16;
    const auto states = layer_.items();
    if (seen_.size() < kEntriesPerState * states.size()) seen_.resize(std::bit_ceil(kEntriesPerState * states.size()));
    const int shift = std::countl_zero(std::uint64_t{seen_.size()}) + 1;
    const Frontier* frontiers = frontiers_.data();
    const std::uint32_t stamp = stamp_;
    std::uint32_t kept = 0;
    for (const Branch state : states) {
      std::uint32_t& entry = seen_[frontiers[state.history].hash(state.mask) >> shift];
      const std::uint32_t rival = entry - stamp;
      if (rival < kept && states[rival].mask == state.mask &&
          frontiers[states[rival].history] == frontiers[state.history]) {
        if (state.score > states[rival].score) states[rival] = state;
      } else {
        entry = stamp + kept;
        states[kept++] = state;
      }
    }
    stamp_ += kept;
    layer_.end_at(states.data() + kept);
  }

  Scratch<Branch> layer_;
  Scratch<Branch> spare_;
  Scratch<Frontier> frontiers_;
  Scratch<Frontier> spare_frontiers_;
  Scratch<History> histories_;              // of every state of every stage
  std::vector<std::size_t> first_history_;  // by stage
  std::vector<std::uint32_t> seen_;         // a state's place in the layer, plus the stamp
  std::uint32_t stamp_ = 1;                 // grows, so that old entries need no clearing
  Scratch<int> bounds_;                     // by branch
  Scratch<int> loops_;                      // by branch
  std::vector<Action> actions_;

  bool present_is_open_ = true;  // the layer's first state is the present path's
  int present_ahead_ = 0;        // what the present path gains in the steps to come
  int best_score_ = 0;
  int best_stage_ = 0;
  History best_history_ = 0;
  int states_ = 0;
};

}  // namespace ahc::tiles::strip
