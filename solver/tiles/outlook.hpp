// Estimates what the open tiles can still give, by belief propagation on a looser problem: a tile is unused, or one of
// its squares is joined to two neighbours. The messages are computed once, for the empty board, so a step changes only
// the terms of the tiles next to it.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "tiles/board.hpp"

namespace ahc::tiles {

class Outlook {
 public:
  explicit Outlook(const Board& board) : nodes_(board.frame().cell_count()) {
    for (int round = 0; round < kRounds; ++round) {
      for (Square square = 0; square < std::ssize(nodes_); ++square) {
        if (board.all_open()[square] == Access::kOpen) update(board, square, round == 0);
      }
    }
  }

  // What a step adds to the estimate, in points.
  float change(const Board& board, const std::vector<Access>& access, Square from, Square to) const {
    const auto sides = [&](Square square) { return board.open_directions(access, square); };
    const Square twin = board.twin(to);
    float ratio = nodes_[to].leaving(sides(to)) / nodes_[from].leaving(sides(from));
    ratio /= 1 + nodes_[to].passing[sides(to)] + (twin != to) * nodes_[twin].passing[sides(twin)];
    const auto close = [&](Square half) {
      for (unsigned open = sides(half) & nodes_[half].outer_sides; open != 0; open &= open - 1) {
        const int side = std::countr_zero(open);
        const unsigned back = 1U << (side ^ 1);
        const Square next = half + board.steps()[side];
        const Square other = board.twin(next);
        // A tile that lies along this one has lost its side to the twin already.
        const unsigned other_sides = sides(other) & ~(back * (other == twin + board.steps()[side]));
        const float rest = 1 + (other != next) * nodes_[other].passing[other_sides];
        const Node& node = nodes_[next];
        const float counted_twice = 1 + node.messages[side ^ 1] * nodes_[half].messages[side];
        ratio *= counted_twice * (rest + node.passing[sides(next) ^ back]) / (rest + node.passing[sides(next)]);
      }
    };
    if (twin != to) close(twin);
    close(to);
    return kTemperature * std::log(ratio);
  }

 private:
  static constexpr int kRounds = 3;  // converged messages fit the empty board better, but a partly used one worse
  static constexpr float kTemperature = 55;
  static constexpr float kToll = 35;       // using a square weighs exp((points - kToll) / kTemperature)
  static constexpr float kStraight = 1.8;  // the looser problem has too many turns, because it allows small loops
  static constexpr float kFirstMessage = 0.7;
  static constexpr float kTiny = 0.01;  // in place of a weight of 0, which has no logarithm
  static constexpr unsigned kAllSides = 15;

  struct Node {
    std::array<float, kAllSides + 1> passing{};  // by the set of open sides: the weight of all ways through
    std::array<float, 4> messages{};             // by side: the weight of being joined to that neighbour
    unsigned outer_sides = 0;                    // those that face another tile

    float at(unsigned open, int side) const { return messages[side] * static_cast<float>(open >> side & 1); }
    float leaving(unsigned open) const { return kTiny + at(open, 0) + at(open, 1) + at(open, 2) + at(open, 3); }
  };

  float message_from(Square square, Square twin, int side) const {
    const Node& node = nodes_[square];
    const float without = node.passing[kAllSides ^ 1U << side];
    const float with = (node.passing[kAllSides] - without) / node.messages[side];
    return kTiny + with / (1 + without + (twin != square) * nodes_[twin].passing[kAllSides]);
  }

  void update(const Board& board, Square square, bool is_first) {
    Node& node = nodes_[square];
    for (int side = 0; side < 4; ++side) {
      const Square next = square + board.steps()[side];
      if (board.all_open()[next] == Access::kClosed || next == board.twin(square)) continue;
      node.outer_sides |= 1U << side;
      float& message = node.messages[side];
      message = is_first ? kFirstMessage : std::sqrt(message * message_from(next, board.twin(next), side ^ 1));
    }
    const float weight = std::exp((board.points(square) - kToll) / kTemperature);
    for (unsigned open = 0; open <= kAllSides; ++open) {
      const auto [up, down, left, right] =
          std::array{node.at(open, 0), node.at(open, 1), node.at(open, 2), node.at(open, 3)};
      node.passing[open] = weight * (kStraight * (up * down + left * right) + (up + down) * (left + right));
    }
  }

  std::vector<Node> nodes_;
};

}  // namespace ahc::tiles
