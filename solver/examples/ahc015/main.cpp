// AHC015 Halloween Candy, by playouts with chance. It is interactive: a candy lands on a random empty cell, and we tilt
// the box. The flavours are known in advance, and each flavour should end up in one lump.
//
// A playout tilts by a fixed rule, which looks only at the flavours. So all playouts tilt the same way at each turn,
// and many of them run at once, one in each byte of a vector register.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include "ahc.hpp"
#include "containers/lanes.hpp"
#include "search/playout_race.hpp"

namespace {

constexpr int kSide = 10;
constexpr int kCells = kSide * kSide;
constexpr int kLanes = ahc::kRegisterBytes;

const double kConfidence =
    ahc::param("confidence", 3.0, 1, 6, "drop a move that is this many standard errors behind the best");
const double kPlanShare =
    ahc::param("plan_share", 0.08, 0, 0.5, "the fraction of the time that is used to choose the rule");
const double kHurry =
    ahc::param("hurry", 1.5, 0.3, 4, "the time for one turn, as a multiple of (time left / turns left)");

using Lanes = ahc::Lanes8;
using Box = std::array<Lanes, kCells>;     // by cell: a flavour from 1 to 3, or 0
using Future = std::array<Lanes, kCells>;  // by turn: which of the empty cells gets the candy, from 1

enum Tilt : std::uint8_t { kFront, kRight, kBack, kLeft };  // clockwise
constexpr int kTilts = 4;

std::array<int, kCells> flavours;  // by turn

void drop(Box& box, const Lanes& place, int flavour) {
  const Lanes candy = Lanes{} + static_cast<std::int8_t>(flavour);
  Lanes to_go = place;
  for (Lanes& cell : box) {
    to_go += cell == 0;  // a comparison gives -1 where it holds
    cell = to_go == 0 && cell == 0 ? candy : cell;
  }
}

void tilt(Box& box, int direction) {
  struct Walk {
    int first;
    int along;
    int across;
  };
  constexpr std::array<Walk, kTilts> kWalks{
      {{0, kSide, 1}, {kSide - 1, -1, kSide}, {kCells - kSide, -kSide, 1}, {0, 1, kSide}}};
  const auto [first, along, across] = kWalks[direction];
  for (int line = 0; line < kSide; ++line) {
    Lanes* const wall = &box[first + line * across];
    std::array<Lanes, kSide + 1> packed{};
    // From the far end to the wall: a candy pushes those that are packed already one cell back.
#pragma GCC unroll 10
    for (int at = kSide - 1; at >= 0; --at) {
      const Lanes cell = wall[at * along];
#pragma GCC unroll 10
      for (int place = kSide - 1 - at; place > 0; --place)
        packed[place] = cell != 0 ? packed[place - 1] : packed[place];
      packed[0] = cell != 0 ? cell : packed[0];
    }
#pragma GCC unroll 10
    for (int at = 0; at < kSide; ++at) wall[at * along] = packed[at];
  }
}

// By cell: the lowest cell of its lump.
Box lumps_of(const Box& box) {
  Box lump;
  for (int cell = 0; cell < kCells; ++cell) lump[cell] = Lanes{} + static_cast<std::int8_t>(cell);
  for (bool has_changed = true; has_changed;) {
    Lanes changes{};
    const auto spread = [&](int from, int to) {
      const Lanes lower = box[from] == box[to] && lump[from] < lump[to] ? lump[from] : lump[to];
      changes |= lower ^ lump[to];
      lump[to] = lower;
    };
    for (int cell = 0; cell < kCells; ++cell) {
      if (cell >= kSide) spread(cell - kSide, cell);
      if (cell % kSide > 0) spread(cell - 1, cell);
    }
    for (int cell = kCells - 1; cell >= 0; --cell) {
      if (cell + kSide < kCells) spread(cell + kSide, cell);
      if (cell % kSide < kSide - 1) spread(cell + 1, cell);
    }
    has_changed = false;
    for (int lane = 0; lane < kLanes; ++lane) has_changed |= changes[lane] != 0;
  }
  return lump;
}

// The squared sizes of the lumps, summed over all lanes.
int score_of(const Box& box) {
  const Box lump = lumps_of(box);
  int total = 0;
  for (int root = 0; root < kCells; ++root) {
    Lanes size{};
    for (int cell = root; cell < kCells; ++cell) size -= lump[cell] == static_cast<std::int8_t>(root);
    for (int lane = 0; lane < kLanes; ++lane) total += size[lane] * size[lane];
  }
  return total;
}

// One flavour goes to the back, and the others to the front left and the front right, in some rotation of the box.
struct Rule {
  int back;
  int left;
  int rotation;

  // Tilts away from where the next candy belongs, so that it lands there.
  int tilt_after(int turn) const {
    const int next = flavours[std::min(turn + 1, kCells - 1)];
    Tilt chosen = next == left ? kRight : kLeft;
    if (flavours[turn] == back) chosen = kBack;
    if (next == back) chosen = kFront;
    return (chosen + rotation) % kTilts;
  }
};

int play_out(Box box, int turn, int first_tilt, const Rule& rule, const Future& future) {
  for (int direction = first_tilt; ++turn < kCells; direction = rule.tilt_after(turn)) {
    tilt(box, direction);
    drop(box, future[turn], flavours[turn]);
  }
  return score_of(box);
}

Future draw_future(int turn, ahc::Rng& rng) {
  Future future{};
  while (++turn < kCells) {
    for (int lane = 0; lane < kLanes; ++lane)
      future[turn][lane] = static_cast<std::int8_t>(rng.between(1, kCells - turn));
  }
  return future;
}

// The rule that suits this order of flavours best.
Rule best_rule(const Box& box, ahc::Context& context) {
  std::vector<Rule> rules;
  for (int back = 1; back <= 3; ++back) {
    for (int rotation = 0; rotation < kTilts; ++rotation) {
      rules.push_back({back, back % 3 + 1, rotation});
      rules.push_back({back, (back + 1) % 3 + 1, rotation});
    }
  }
  return rules[ahc::search::best_move(
      {.share = kPlanShare, .confidence = kConfidence}, static_cast<int>(rules.size()), context,
      [](ahc::Rng& rng) { return draw_future(0, rng); },
      [&](int rule, const Future& future) {
        return play_out(box, 0, rules[rule].tilt_after(0), rules[rule], future);
      })];
}

}  // namespace

int main() {
  ahc::Context context = ahc::start(2.0);
  for (int& flavour : flavours) std::cin >> flavour;
  Box box{};  // the same in every lane
  Rule rule{};
  for (int turn = 0; turn < kCells; ++turn) {
    int place = 0;
    std::cin >> place;
    drop(box, Lanes{} + static_cast<std::int8_t>(place), flavours[turn]);
    if (turn == 0) rule = best_rule(box, context);
    const int direction = ahc::search::best_move(
        {.share = kHurry / (kCells - turn), .confidence = kConfidence}, kTilts, context,
        [&](ahc::Rng& rng) { return draw_future(turn, rng); },
        [&](int first_tilt, const Future& future) { return play_out(box, turn, first_tilt, rule, future); });
    tilt(box, direction);
    std::cout << "FRBL"[direction] << std::endl;
  }
}
