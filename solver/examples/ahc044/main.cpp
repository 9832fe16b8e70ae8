// AHC044 Cleaning Up, by annealing with real scores. Each of 100 people has two arrows, and hands the duty on along
// them in turn. Direct the arrows so that everyone's number of visits is near a target.
// An arrow carries half of its owner's visits, its load. So this is like packing 200 loads into 100 bins. Few loads fit
// the smallest targets, so a first phase finds the best that those can get. A second phase packs all arrows.
#include <bitset>
#include <iostream>
#include <numeric>

#include "ahc.hpp"
#include "containers/fixed_vector.hpp"
#include "search/anneal.hpp"

using ahc::search::Anneal, ahc::search::anneal, ahc::search::Kind;
constexpr int kPeople = 100;  // numbered by rising target
constexpr int kSmall = 28;
constexpr double kNegligible = 0.05;  // visits
using Numbers = std::array<double, kPeople>;
using Heads = std::array<std::int16_t, 2 * kPeople>;  // person p owns the arrows 2p and 2p + 1
Numbers targets;

double square(double number) { return number * number; }
int count_below(double target) { return std::lower_bound(targets.data(), &targets.back(), target) - targets.data(); }
int parking_of(int arrow) { return kSmall + arrow % (kPeople - kSmall); }  // while no small target needs it

struct Flow {
  Heads heads;
  bool is_packing;
  Numbers visits{};
  Numbers misfit{};  // what flows in, minus the visits
  double error = 0;

  Flow(const Heads& heads, bool is_packing, const Numbers& planned) : heads(heads), is_packing(is_packing) {
    for (int at = 0; at < kPeople; ++at) add_visits(at, planned[at]);
    error = is_packing ? std::inner_product(misfit.begin(), misfit.end(), misfit.begin(), 0.0) : settle_small();
    if (has_trap(is_packing ? kPeople - 1 : kSmall)) error += 1e6;
  }

  double add_visits(int at, double more) {
    visits[at] += more, misfit[at] -= more;
    for (const int arrow : {2 * at, 2 * at + 1}) misfit[heads[arrow]] += more / 2;
    return more;
  }

  // Passes the small people's misfits on until their visits are stationary, and returns their error.
  double settle_small() {
    double moved = 1;
    for (int sweep = 0; sweep < 60 && moved > kNegligible; ++sweep) {
      moved = 0;
      for (int at = 0; at < kSmall; ++at) moved += std::abs(add_visits(at, misfit[at]));
    }
    double sum = std::abs(std::reduce(visits.begin(), visits.end()) - 500'000) / 2;  // the others must make this up
    for (int at = 0; at < kSmall; ++at) sum += std::abs(visits[at] - targets[at]);
    return sum + 100 * std::max(0.0, moved - kNegligible);
  }

  // Whether some of the first `people` have no way to the rest. Such a group may look balanced, but it is cut off.
  bool has_trap(int people) const {
    auto gets_out = ~std::bitset<kPeople>() << people;
    for (std::bitset<kPeople> before; gets_out != std::exchange(before, gets_out);)
      for (int arrow = 2 * people; arrow-- > 0;) gets_out[arrow / 2] = gets_out[arrow / 2] || gets_out[heads[arrow]];
    return !gets_out.all();
  }
};

struct Plan : Flow {
  std::array<ahc::FixedVector<std::uint8_t, 2 * kPeople>, kPeople> arrows_to;

  explicit Plan(const Flow& flow) : Flow(flow) {
    for (int arrow = 0; arrow < 2 * kPeople; ++arrow) arrows_to[heads[arrow]].push_back(arrow);
  }
  double score() const { return -error; }
  double recomputed_score() const { return -with(heads).error; }
  Flow with(const Heads& other) const { return {other, is_packing, is_packing ? visits : targets}; }
  double load(int arrow) const { return visits[arrow / 2] / 2; }
};

// A move redirects arrows in a copy. Its cheap estimate rejects most copies before they are evaluated.
struct Redirect {
  Heads heads{};
  int tried = 0;
  double gain(const Plan& plan) const { return plan.error - plan.with(heads).error; }
  void apply(Plan& plan) const { plan = Plan(plan.with(heads)); }
  int work() const { return 1 + tried; }
};

// Frees some arrows to a small target, and takes one or two that fit. Whoever loses an arrow to that is refilled next.
struct Refill : Redirect {
  std::optional<double> propose(const Plan& plan, ahc::Rng& rng, double threshold) {
    heads = plan.heads, tried = 0;
    double estimate = 15;  // hopeful, since errors may cancel
    for (ahc::FixedVector<int, 8> queue{rng.below(kSmall)}; tried < queue.size(); ++tried) {
      const int at = queue[tried];
      const double lack = refill(plan, at, rng, queue);
      estimate += std::abs(plan.visits[at] - targets[at]) - std::abs(lack);
      const bool is_same = tried == 0 && std::abs(targets[at] - lack - plan.visits[at]) < kNegligible;
      if (is_same || estimate < threshold || queue.size() > 5) return std::nullopt;
    }
    return gain(plan);
  }

  double refill(const Plan& plan, int at, ahc::Rng& rng, auto& losers) {
    double lack = targets[at];
    for (const int arrow : plan.arrows_to[at]) {
      if (heads[arrow] == at && rng.chance(tried == 0 ? 0.7 : 0.25)) heads[arrow] = parking_of(arrow);
      if (heads[arrow] == at) lack -= plan.load(arrow);
    }
    for (int left = rng.chance(0.65) ? 2 : 1; left > 0; --left) {
      const int owner = (left == 2 ? rng.below(count_below(lack) + 1) : count_below(2 * lack) + rng.below(2)) - 1;
      if (owner < 0) continue;
      int arrow = 2 * owner + rng.below(2);
      if (heads[arrow] < kSmall) arrow ^= 1;  // its twin may be parked
      if (heads[arrow] < kSmall) losers.push_back(heads[arrow]);
      heads[arrow] = at, lack -= plan.load(arrow);
    }
    return lack;
  }
};

// Pools the arrows to two people, `open` and `last`, and looks for a split that suits both. If there is none, `open` is
// filled from the pool and with one arrow to a donor. The donor's other arrows join the pool, and the donor is open.
struct Chain : Redirect {
  using Pool = ahc::FixedVector<std::uint8_t, 7>;
  int most_tries;
  int last = 0;
  std::array<std::uint8_t, 5200> owner_near{};  // by load: 1 + someone whose arrows carry about that, or 0

  std::optional<double> propose(const Plan& plan, ahc::Rng& rng, double threshold) {
    const int open = rng.below(kPeople);
    last = rng.below(kPeople), tried = 0;
    if (open == last || plan.arrows_to[last].size() > 7) return std::nullopt;
    const double slack = square(plan.misfit[open]) + square(plan.misfit[last]) - threshold;
    const int reach = std::clamp<int>(std::sqrt(0.6 * slack), 3, 20);  // a bad fit allows a wider search
    if (most_tries > 1) owner_near.fill(0);
    for (int at = 0; at < kPeople && most_tries > 1; ++at)
      std::fill_n(&owner_near[std::clamp<int>(plan.load(2 * at) + 0.5 - reach, 0, 5100)], 2 * reach, at + 1);
    Pool pool;
    for (const int arrow : plan.arrows_to[last]) pool.push_back(arrow);
    return extend(plan, plan.heads, pool, open, slack, {}) ? std::optional(gain(plan)) : std::nullopt;
  }

  // Points a subset of the pool to one person, and returns the rest.
  Pool hand_out(const Heads& before, const Pool& pool, int subset, int to) {
    heads = before;
    Pool rest;
    for (int bit = 0; bit < pool.size(); ++bit)
      subset >> bit & 1 ? void(heads[pool[bit]] = to) : rest.push_back(pool[bit]);
    return rest;
  }

  // Depth first. The squared misfits of `open` and `last` may add up to `slack`. Pooled arrows point to `last`.
  bool extend(const Plan& plan, Heads now, Pool pool, int open, double slack, std::bitset<kPeople> used) {
    if (pool.size() + plan.arrows_to[open].size() > 7 + used.any()) return false;
    for (const int arrow : plan.arrows_to[open])
      if (now[arrow] == open) now[arrow] = last, pool.push_back(arrow);
    std::array<double, 128> needs;  // what `open` lacks with each subset
    needs[0] = plan.visits[open];
    for (int bit = 0; bit < pool.size(); ++bit)
      for (int subset = 0; subset < 1 << bit; ++subset) needs[subset | 1 << bit] = needs[subset] - plan.load(pool[bit]);
    const double excess = -needs[(1 << pool.size()) - 1] - plan.visits[last];
    if (square(excess) / 2 > slack || tried++ >= most_tries || used.set(open).set(last).count() > 10) return false;
    const auto is_new = [&](int at, double misfit) { return std::abs(misfit - plan.misfit[at]) > kNegligible; };
    ahc::FixedVector<int, 128> fitting;  // subsets that lack only one arrow
    for (int subset = 0; subset < 1 << pool.size(); ++subset) {
      const double need = needs[subset];
      if (square(need) + square(need + excess) < slack && is_new(open, -need) && is_new(last, need + excess))
        return hand_out(now, pool, subset, open), true;
      if (owner_near[std::min<unsigned>(static_cast<int>(need), 5199)] != 0) fitting.push_back(subset);
    }
    for (int index = 0; index < 2 * fitting.size(); ++index) {
      const int subset = fitting[index / 2];
      const int arrow = 2 * (owner_near[static_cast<int>(needs[subset])] - 1) + index % 2;
      const int donor = plan.heads[arrow];
      const double misfit = plan.load(arrow) - needs[subset];
      const double left = slack - square(misfit) + square(plan.misfit[donor]);
      if (used[donor] || left < 0 || arrow / 2 == open || (used.count() == 2 && !is_new(open, misfit))) continue;
      const Pool rest = hand_out(now, pool, subset, open);
      heads[arrow] = open;
      if (extend(plan, heads, rest, donor, left, used)) return true;
    }
    return false;
  }
};

int main() {
  const Anneal first{.hot = 12, .cold = 0.6, .share = 0.4, .restarts = 3, .name = "small"};
  Anneal second{.hot = 200, .cold = 1, .name = "packing"};
  ahc::Context context = ahc::start(2.0, second);
  const std::vector<double> given(std::next(std::istream_iterator<double>(std::cin), 2), {});
  std::ranges::partial_sort_copy(given, targets);
  Heads parked{};
  for (int arrow = 0; arrow < 2 * kPeople; ++arrow) parked[arrow] = parking_of(arrow);
  const Plan small = anneal(first, Plan({parked, false, targets}), context, Kind{"refill", 1, Refill{}});
  const Plan start({small.heads, true, small.visits});
  const Plan best = anneal(second, start, context, Kind{"chain", 1, Chain{{}, 200}}, Kind{"split", 3, Chain{{}, 1}});
  ahc::FixedVector<int, kPeople> numbers;  // in the order of the input
  for (const double& target : given) numbers.push_back(count_below(target) + std::count(given.data(), &target, target));
  const auto name_at = [&](int arrow) { return std::ranges::find(numbers, best.heads[arrow]) - numbers.begin(); };
  for (const int at : numbers) std::cout << name_at(2 * at) << ' ' << name_at(2 * at + 1) << '\n';
}
