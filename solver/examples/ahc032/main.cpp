// AHC032 Mod Stamp, by a beam with many children. Press up to 81 stamps of 3 x 3 numbers onto a 9 x 9 board, so that
// the sum of the cells, each modulo a prime, is high.
//
// A move presses a whole stack of stamps at one place, and settles the cells that no later place covers. A state has up
// to 888,030 children. So it looks them up by what they add to those cells, and skips all that cannot pass the bar.
#include <iostream>
#include <iterator>
#include <numeric>

#include "ahc.hpp"
#include "search/beam.hpp"

namespace {

constexpr int kMod = 998'244'353;
constexpr int kSide = 9;
constexpr int kPlacesPerRow = 7;
constexpr int kTurns = kPlacesPerRow * kPlacesPerRow;  // row by row
constexpr int kStamps = 20;
constexpr int kPresses = 81;

// These three are by the kind of place: inner, edge, corner.
constexpr std::array kTallest{3, 5, 7};
constexpr std::array kCost{1, 8, 30};  // less than the truth, so the beam expands only the best states there
const std::array kChoiceWorth{
    ahc::param("inner", 0.014, 0.002, 0.2, "the value of having more choices at an inner place"),
    ahc::param("edge", 0.023, 0.002, 0.2, "the value of having more choices at an edge"),
    ahc::param("corner", 0.05, 0.002, 0.2, "the value of having more choices in the corner")};

bool is_at_right(int turn) { return turn % kPlacesPerRow == kPlacesPerRow - 1; }
bool is_at_bottom(int turn) { return turn / kPlacesPerRow == kPlacesPerRow - 1; }
int kind_of(int turn) { return is_at_right(turn) + is_at_bottom(turn); }
int cell_of(int turn, int part) { return (turn / kPlacesPerRow + part / 3) * kSide + turn % kPlacesPerRow + part % 3; }
int add(unsigned first, unsigned second) { return static_cast<int>(std::min(first + second, first + second - kMod)); }

struct Stack {
  std::array<int, 9> adds{};
  int below = 0;  // the stack without its top stamp
  int top = 0;
  int height = 0;
};
std::vector<Stack> stacks(1);  // every choice of stamps, the lowest first

// The stacks of one height, in a grid by what they add to the `Parts` of a place.
template <int... Parts>
class Catalogue {
  static constexpr int kCount = sizeof...(Parts);
  static constexpr int kAxes = std::min(kCount, 7);
  using Values = std::array<int, kCount>;
  using Entry = std::pair<Values, int>;  // what a stack adds, and its number

 public:
  explicit Catalogue(int height) {
    const auto chosen = std::ranges::equal_range(stacks, height, {}, &Stack::height);
    side_ = std::max(1, static_cast<int>(std::pow(chosen.size(), 1.0 / kAxes)));
    step_ = kMod / side_ + 1;
    starts_.resize(std::lround(std::pow(side_, kAxes)) + 1);
    const auto box_of = [&](const Values& adds) {
      const auto step = [&](int box, int added) { return box * side_ + added / step_; };
      return std::accumulate(adds.begin(), adds.begin() + kAxes, 0, step);
    };
    for (const Stack& stack : chosen) ++starts_[box_of({stack.adds[Parts]...})];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(chosen.size());
    for (const Stack& stack : chosen) {
      const Values adds{stack.adds[Parts]...};
      entries_[--starts_[box_of(adds)]] = {adds, static_cast<int>(&stack - stacks.data())};
    }
  }

  // Offers at least those stacks that pass the bar. A child's value is `base` plus the cells that it settles.
  void offer(const int* board, int turn, double base, auto& children) const {
    const Values cells{board[cell_of(turn, Parts)]...};
    const double slack = base + kCount * double{kMod} - children.bar();
    if (slack <= 0) return;
    scan<0>(cells, 0, slack, [&](const Entry& entry) {
      std::int64_t sum = 0;
#pragma GCC unroll 9
      for (int part = 0; part < kCount; ++part) sum += add(cells[part], entry.first[part]);
      children.offer(entry.second, base + sum);
    });
  }

 private:
  // Goes down from the slice that could make the cell highest, round the modulus, while the loss is below `slack`.
  template <int Axis>
  void scan(const Values& cells, int box, double slack, auto visit) const {
    const int ideal = kMod - 1 - cells[Axis];
    const int best = ideal / step_;
    const int first_loss = ideal % step_ - side_;  // of the next slice; the last slice is a little thinner
    const int count = static_cast<int>(std::min<double>(side_, (slack - first_loss) / step_ + 2));
    if constexpr (Axis + 1 == kAxes) {
      const int* const row = &starts_[box * side_];
      for (int at = row[std::max(best + 1 - count, 0)]; at < row[best + 1]; ++at) visit(entries_[at]);
      for (int at = row[std::min(best + 1 - count, 0) + side_]; at < row[side_]; ++at) visit(entries_[at]);
    } else {
      for (int down = 0; down < count; ++down) {
        const double loss = down == 0 ? 0 : first_loss + (down - 1.0) * step_;
        scan<Axis + 1>(cells, box * side_ + best - down + (down > best ? side_ : 0), slack - loss, visit);
      }
    }
  }

  int side_;
  int step_;
  std::vector<int> starts_;  // by box
  std::vector<Entry> entries_;
};

std::vector<Catalogue<0>> inner;  // by height, as are the next three
std::vector<Catalogue<0, 1, 2>> right;
std::vector<Catalogue<0, 3, 6>> bottom;
std::vector<Catalogue<0, 1, 2, 3, 4, 5, 6, 7, 8>> corner;

// By turn, and by presses left: what those presses are worth. It grows with the logarithm of the ways to use them.
std::array<std::array<double, kPresses + 1>, kTurns + 1> worth;

void estimate_worth() {
  for (int turn = kTurns - 1; turn >= 0; --turn) {
    const double scale = kChoiceWorth[kind_of(turn)] * kMod;
    for (int left = 0; left <= kPresses; ++left) {
      double ways = 0;
      for (int height = 0, count = 1; height <= std::min(left, kTallest[kind_of(turn)]); ++height) {
        ways += count * std::exp((worth[turn + 1][left - height] - worth[turn + 1][left]) / scale);
        count = count * (kStamps + height) / (height + 1);
      }
      worth[turn][left] = worth[turn + 1][left] + scale * std::log(ways);
    }
  }
}

struct State {
  using Action = int;  // a stack
  std::array<int, kSide * kSide> board{};
  int turn = 0;
  int presses_left = kPresses;
  std::int64_t settled = 0;

  std::int64_t score() const { return settled; }
  bool is_answer() const { return turn == kTurns; }
  int turns_left() const { return kTurns - turn; }
  int expansion_cost(int moves) const { return kCost[kind_of(turn + moves)]; }

  // Only for finishing in a hurry, if the time runs out.
  void for_each_action(auto visit) const {
    for (int stack = 0; turn < kTurns && stack <= (presses_left > 0 ? kStamps : 0); ++stack) visit(stack);
  }

  void offer_children(auto& children) const {
    const auto offer = [&](const auto& by_height) {
      for (int height = 0; height <= presses_left && height < std::ssize(by_height); ++height)
        by_height[height].offer(board.data(), turn, settled + worth[turn + 1][presses_left - height], children);
    };
    if (is_at_bottom(turn)) return is_at_right(turn) ? offer(corner) : offer(bottom);
    return is_at_right(turn) ? offer(right) : offer(inner);
  }

  void apply(Action stack) {
#pragma GCC unroll 9
    for (int part = 0; part < 9; ++part) {
      int& cell = board[cell_of(turn, part)];
      cell = add(cell, stacks[stack].adds[part]);
      if ((part < 3 || is_at_bottom(turn)) && (part % 3 == 0 || is_at_right(turn))) settled += cell;
    }
    presses_left -= stacks[stack].height;
    ++turn;
  }
};

}  // namespace

int main() {
  ahc::Context context = ahc::start(2.0);
  State root;
  std::cin.ignore(100, '\n');  // the sizes, which never vary
  for (int& cell : root.board) std::cin >> cell;
  const std::vector<int> stamps(std::istream_iterator<int>(std::cin), {});
  for (int below = 0; stacks[below].height < kTallest[2]; ++below) {
    for (int top = stacks[below].top; top < kStamps; ++top) {
      stacks.push_back({{}, below, top, stacks[below].height + 1});
      std::ranges::transform(stacks[below].adds, std::span(stamps).subspan(9 * top), stacks.back().adds.begin(), add);
    }
  }
  for (int height = 0; height <= kTallest[2]; ++height) {
    if (height <= kTallest[0]) inner.emplace_back(height);
    if (height <= kTallest[1]) right.emplace_back(height);
    if (height <= kTallest[1]) bottom.emplace_back(height);
    corner.emplace_back(height);
  }
  estimate_worth();

  const auto plan = ahc::search::plan(ahc::search::Beam{.finalists = 1}, root, context);
  for (const int stack : plan.actions) root.apply(stack);
  std::cout << kPresses - root.presses_left << '\n';
  for (int turn = 0; turn < kTurns; ++turn) {
    for (int stack = plan.actions[turn]; stack != 0; stack = stacks[stack].below)
      std::cout << stacks[stack].top << ' ' << turn / kPlacesPerRow << ' ' << turn % kPlacesPerRow << '\n';
  }
}
