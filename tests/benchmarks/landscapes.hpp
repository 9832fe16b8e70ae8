// Small problems for annealing, as unlike as possible in their scales, their moves and their starts. Each has two kinds
// of move: `gain<Kind>(rng)` chooses one and returns its gain, and `make<Kind>()` makes it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <vector>

#include "search/anneal.hpp"

namespace ahc::benchmarks {

// The score counts from the start.
template <class Score>
struct Landscape {
  using Gain = std::optional<Score>;
  Score total = 0;
  int first = 0;  // what the chosen move is about
  int second = 0;

  Score score() const { return total; }
  Score recomputed_score() const { return total; }
};

// A round trip in a square of side 0.001, from a random order. Reverse a part, or swap two cities.
struct Tour : Landscape<double> {
  static constexpr int kSize = 256;
  std::array<std::array<double, 2>, kSize> cities{};

  explicit Tour(Rng rng) {
    for (auto& city : cities) city = {0.001 * rng.unit(), 0.001 * rng.unit()};
  }
  double leg(int from, int to) const {
    const double across = cities[from][0] - cities[to][0];
    const double down = cities[from][1] - cities[to][1];
    return std::sqrt(across * across + down * down);
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = 1 + rng.below(kSize - 1);
    second = 1 + rng.below(kSize - 1);
    if (first > second) std::swap(first, second);
    if (second - first <= Kind) return std::nullopt;
    const int after = (second + 1) % kSize;
    const double outer = leg(first - 1, first) + leg(second, after) - leg(first - 1, second) - leg(first, after);
    if (Kind == 0) return outer;
    return outer + leg(first, first + 1) + leg(second - 1, second) - leg(second, first + 1) - leg(second - 1, first);
  }
  template <int Kind>
  void make() {
    if (Kind == 0) std::reverse(cities.begin() + first, cities.begin() + second + 1);
    if (Kind == 1) std::swap(cities[first], cities[second]);
  }
};

// The same from a good start: the nearest city next, and then every reversal that gains.
struct GoodTour : Tour {
  explicit GoodTour(Rng rng) : Tour(rng) {
    for (int at = 1; at < kSize; ++at) {
      for (int other = at; other < kSize; ++other) {
        if (leg(at - 1, other) < leg(at - 1, at)) std::swap(cities[at], cities[other]);
      }
    }
    for (int step = 0; step < 10 * kSize * kSize; ++step) {
      if (gain<0>(rng).value_or(0) > 0) make<0>();
    }
  }
};

// A spin glass on a square that wraps round. Flip one spin, or two neighbours.
struct Spins : Landscape<std::int64_t> {
  static constexpr int kSide = 32;
  static constexpr int kSize = kSide * kSide;
  std::array<int, kSize> right{};  // each bond times the spins at its ends
  std::array<int, kSize> down{};

  explicit Spins(Rng rng) {
    for (int at = 0; at < kSize; ++at) right[at] = rng.between(-100, 100), down[at] = rng.between(-100, 100);
  }
  static int wrap(int at) { return at & (kSize - 1); }
  int bonds(int at) const { return right[at] + down[at] + right[wrap(at - 1)] + down[wrap(at - kSide)]; }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kSize);
    return -2 * (bonds(first) + Kind * (bonds(wrap(first + 1)) - 2 * right[first]));
  }
  template <int Kind>
  void make() {
    for (int at = first; at <= first + Kind; ++at)
      right[wrap(at)] *= -1, down[wrap(at)] *= -1, right[wrap(at - 1)] *= -1, down[wrap(at - kSide)] *= -1;
  }
};

// The same with a large penalty for each of a few bonds that is not satisfied.
struct StrictSpins : Spins {
  explicit StrictSpins(Rng rng) : Spins(rng) {
    for (int at = 0; at < kSize; at += 10) right[at] = rng.chance(0.5) ? 1'000'000 : -1'000'000;
  }
};

// Quadratic assignment, with a total of some billions. Swap any two places, or two neighbours.
struct Assignment : Landscape<std::int64_t> {
  static constexpr int kSize = 40;
  std::array<std::array<int, kSize>, kSize> flow{};
  std::array<std::array<int, kSize>, kSize> distance{};
  std::array<int, kSize> place{};

  explicit Assignment(Rng rng) {
    std::iota(place.begin(), place.end(), 0);
    for (int from = 0; from < kSize; ++from) {
      for (int to = 0; to < from; ++to) {
        flow[from][to] = flow[to][from] = rng.below(10'000);
        distance[from][to] = distance[to][from] = rng.below(10'000);
      }
    }
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kSize);
    second = (first + 1 + (Kind == 0 ? rng.below(kSize - 1) : 0)) % kSize;
    std::int64_t sum = 0;
    for (int other = 0; other < kSize; ++other) {
      const int nearer = distance[place[first]][place[other]] - distance[place[second]][place[other]];
      if (other != first && other != second) sum += std::int64_t{flow[first][other] - flow[second][other]} * nearer;
    }
    return sum;
  }
  template <int Kind>
  void make() {
    std::swap(place[first], place[second]);
  }
};

// Too few colours for a graph; a conflict costs 1. Take any other colour, or the next one.
struct Colouring : Landscape<std::int64_t> {
  static constexpr int kSize = 500;
  static constexpr int kColours = 5;
  using Graph = std::array<std::vector<int>, kSize>;
  std::shared_ptr<Graph> neighbours = std::make_shared<Graph>();
  std::array<int, kSize> colour{};
  std::array<std::array<std::int8_t, kColours>, kSize> seen{};  // how many neighbours have each colour

  explicit Colouring(Rng rng) {
    Graph& graph = *neighbours;
    for (int edge = 0; edge < 8 * kSize; ++edge) {
      const int from = rng.below(kSize);
      const int to = (from + 1 + rng.below(kSize - 1)) % kSize;
      graph[from].push_back(to), graph[to].push_back(from);
      ++seen[from][0], ++seen[to][0];
    }
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kSize);
    second = (colour[first] + 1 + (Kind == 0 ? rng.below(kColours - 1) : 0)) % kColours;
    return seen[first][colour[first]] - seen[first][second];
  }
  template <int Kind>
  void make() {
    for (const int other : (*neighbours)[first]) --seen[other][colour[first]], ++seen[other][second];
    colour[first] = second;
  }
};

// Fill each bin to its own level, as nearly as possible. Move an item, or swap two.
struct Bins : Landscape<std::int64_t> {
  static constexpr int kItems = 200;
  static constexpr int kBins = 80;
  std::array<int, kItems> size{};
  std::array<int, kItems> bin{};
  std::array<int, kBins> excess{};
  int target = 0;

  explicit Bins(Rng rng) {
    for (int item = 0; item < kItems; ++item) {
      size[item] = rng.below(100'000);
      excess[bin[item] = rng.below(kBins)] += size[item];
      excess[item % kBins] -= rng.below(2) + (size[item] + size[item / 2]) / 2;
    }
    const int surplus = std::reduce(excess.begin(), excess.end());
    for (int& level : excess) level -= surplus / kBins;
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kItems);
    second = rng.below(Kind == 0 ? kBins : kItems);
    target = Kind == 0 ? second : bin[second];
    if (target == bin[first]) return std::nullopt;
    const int from = excess[bin[first]];
    const int to = excess[target];
    return std::abs(from) + std::abs(to) - std::abs(from - moved<Kind>()) - std::abs(to + moved<Kind>());
  }
  template <int Kind>
  int moved() const {
    return size[first] - (Kind == 0 ? 0 : size[second]);
  }
  template <int Kind>
  void make() {
    excess[bin[first]] -= moved<Kind>();
    excess[target] += moved<Kind>();
    if (Kind == 1) bin[second] = bin[first];
    bin[first] = target;
  }
};

// A knapsack with five limits, which no move may break. Take or leave an item, or exchange one for another.
struct Knapsack : Landscape<std::int64_t> {
  static constexpr int kItems = 250;
  using Weights = std::array<int, 5>;
  std::array<Weights, kItems> weights{};  // these and the values are negative for what is in the knapsack
  std::array<int, kItems> values{};
  Weights room{};

  explicit Knapsack(Rng rng) {
    for (int item = 0; item < kItems; ++item) {
      for (int& weight : weights[item]) values[item] += weight = 1 + rng.below(1000);
      values[item] += rng.below(2500);
    }
    room.fill(125 * kItems);
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kItems);
    second = rng.below(kItems);
    if (Kind == 1 && (values[first] < 0) == (values[second] < 0)) return std::nullopt;
    for (std::size_t limit = 0; limit < room.size(); ++limit) {
      if (weights[first][limit] + Kind * weights[second][limit] > room[limit]) return std::nullopt;
    }
    return values[first] + Kind * values[second];
  }
  template <int Kind>
  void make() {
    for (const int item : {first, second}) {
      for (std::size_t limit = 0; limit < room.size(); ++limit) room[limit] += weights[item][limit] *= -1;
      values[item] *= -1;
      if (Kind == 0) return;
    }
  }
};

// Set cover, where an element without cover costs a large penalty. Switch one set, or two that share an element.
struct Cover : Landscape<double> {
  static constexpr int kSets = 1000;
  static constexpr int kElements = 500;
  static constexpr double kPenalty = 3;
  std::array<std::array<std::int16_t, 8>, kSets> members{};
  std::array<double, kSets> prices{};  // negative for those in use
  std::array<int, kElements> covers{};

  explicit Cover(Rng rng) {
    for (int set = 0; set < kSets; ++set) {
      prices[set] = 1 + rng.unit();
      for (std::int16_t& member : members[set]) member = static_cast<std::int16_t>(rng.below(kElements));
      members[set][0] = static_cast<std::int16_t>(set / 2);
    }
  }
  double toggle(int set) {
    const int change = prices[set] > 0 ? 1 : -1;
    int newly_covered = 0;
    for (const int member : members[set]) {
      newly_covered -= covers[member] > 0;
      newly_covered += (covers[member] += change) > 0;
    }
    return kPenalty * newly_covered + (prices[set] *= -1);
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kSets);
    const double one = toggle(first);
    const double both = one + (Kind == 1 ? toggle(first ^ 1) : 0);
    make<Kind>();
    return both;
  }
  template <int Kind>
  void make() {
    toggle(first);
    if (Kind == 1) toggle(first ^ 1);
  }
};

// Atoms on a line, tied by springs, in a bumpy field. Their places are real numbers. Shift one far, or a little.
struct Chain : Landscape<double> {
  static constexpr int kSize = 128;
  std::array<double, kSize> places{};
  std::array<double, kSize> phases{};
  double to = 0;

  explicit Chain(Rng rng) {
    for (int atom = 0; atom < kSize; ++atom) places[atom] = 20 * rng.unit(), phases[atom] = rng.unit();
  }
  double energy(double place) const {
    const double left = place - places[(first + kSize - 1) % kSize];
    const double right = place - places[(first + 1) % kSize];
    const double bump = place + phases[first] - std::floor(place + phases[first]) - 0.5;
    return 1e6 * (left * left + right * right + 20 * bump * bump);
  }
  template <int Kind>
  Gain gain(auto& rng) {
    first = rng.below(kSize);
    to = places[first] + (rng.unit() - 0.5) * (Kind == 0 ? 3 : 0.2);
    return energy(places[first]) - energy(to);
  }
  template <int Kind>
  void make() {
    places[first] = to;
  }
};

// One kind of move of a problem above, for anneal().
template <class Problem, int Kind>
struct MoveOf {
  decltype(Problem::total) gain{};

  auto propose(Problem& problem, Rng& rng, double /*threshold*/) {
    auto proposed = problem.template gain<Kind>(rng);
    gain = proposed.value_or(0);
    return proposed;
  }
  void apply(Problem& problem) const {
    problem.template make<Kind>();
    problem.total += gain;
  }
};

// Returns the best score.
template <class Problem>
double annealed(const search::Anneal& schedule, const Problem& problem, Context& context) {
  using search::Kind;
  return static_cast<double>(search::anneal(schedule, problem, context, Kind{"first", 1, MoveOf<Problem, 0>{}},
                                            Kind{"second", 1, MoveOf<Problem, 1>{}})
                                 .score());
}

}  // namespace ahc::benchmarks
