// AHC025 (Balancing by Balance). Estimates weights from a partial sort, deals the items out, then moves and swaps them.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <iostream>
#include <map>
#include <utility>
#include <vector>

#include "core/feature.hpp"
#include "core/param.hpp"
#include "core/random.hpp"

using Items = std::vector<std::size_t>;

struct Balance {
  // False once the queries run out, so no change is made unchecked. A repeated question costs no query.
  bool lighter(const Items& left, const Items& right) {
    if (left.empty() || right.empty()) return !right.empty();
    char& answer = answers[std::minmax(left, right)];
    if (answer == 0 && queries_left > 0) answer = ask(std::min(left, right), std::max(left, right));
    return answer == (left < right ? '<' : '>');
  }

  char ask(const Items& left, const Items& right) {
    --queries_left;
    std::cout << left.size() << ' ' << right.size();
    for (const std::size_t item : left) std::cout << ' ' << item;
    for (const std::size_t item : right) std::cout << ' ' << item;
    std::cout << std::endl;
    char answer = '=';
    std::cin >> answer;
    return answer;
  }

  int queries_left;
  std::map<std::pair<Items, Items>, char> answers = {};
};

// Merge sorts as far as the budget allows, then guesses each weight from the item's rank in its own run.
std::vector<double> estimate_weights(std::size_t item_count, double budget, double power, Balance& balance) {
  std::deque<Items> runs;
  for (std::size_t item = 0; item < item_count; ++item) runs.push_back({item});
  const double reserved = balance.queries_left - budget;
  while (runs.size() > 1 && balance.queries_left - static_cast<int>(runs[0].size() + runs[1].size() - 1) >= reserved) {
    Items merged(runs[0].size() + runs[1].size());
    std::ranges::merge(runs[0], runs[1], merged.begin(), [&](auto a, auto b) { return balance.lighter({a}, {b}); });
    runs.erase(runs.begin(), runs.begin() + 2);
    runs.push_back(merged);
  }
  std::vector<double> weights(item_count);
  for (const Items& run : runs) {
    double expected = 0;  // Of the rank-th smallest of run.size() draws from an exponential distribution.
    for (std::size_t rank = 0; rank < run.size(); ++rank) {
      expected += 1 / static_cast<double>(run.size() - rank);
      weights[run[rank]] = std::pow(expected, power);
    }
  }
  return weights;
}

// Heaviest first, each into the lightest bin.
std::vector<Items> deal(std::vector<double> weights, std::size_t bin_count) {
  std::vector<Items> bins(bin_count);
  std::vector<double> loads(bin_count);
  for (std::size_t dealt = 0; dealt < weights.size(); ++dealt) {
    const auto heaviest = std::ranges::max_element(weights);
    const auto lightest = std::ranges::min_element(loads);
    const auto item = static_cast<std::size_t>(heaviest - weights.begin());
    bins[static_cast<std::size_t>(lightest - loads.begin())].push_back(item);
    *lightest += std::exchange(*heaviest, -1);
  }
  return bins;
}

void print_bins(const std::vector<Items>& bins, std::size_t items) {
  Items bin_of(items);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    for (const std::size_t item : bins[bin]) bin_of[item] = bin;
  }
  for (const std::size_t bin : bin_of) std::cout << bin << ' ';
  std::cout << '\n' << std::flush;
}

int main() {
  std::ios::sync_with_stdio(false);
  int N = 0;
  int D = 0;
  int Q = 0;
  std::cin >> N >> D >> Q;
  ahc::feature("N", N);
  ahc::feature("D", D);
  ahc::feature("Q", Q);
  const double sort_share = ahc::param("sort_share", 0.4, 0.0, 1.0, "query share of the sort", ahc::Scale::kLinear);
  const double power = ahc::param("power", 1.0, 0.3, 3.0, "exponent on the estimated weights", ahc::Scale::kLog);
  const double move_chance = ahc::param("move_chance", 0.3, 0.0, 1.0, "moves among all tries", ahc::Scale::kLinear);
  const double bin_reach = ahc::param("bin_reach", 2.0, 1.0, 12.0, "bins to pick from at each end", ahc::Scale::kLog);
  const int draws = ahc::param("draws", 4, 1, 32, "changes drawn, of which the smallest is tried", ahc::Scale::kLog);
  ahc::params_declared();

  Balance balance{Q};
  const std::vector<double> weights = estimate_weights(static_cast<std::size_t>(N), sort_share * Q, power, balance);
  std::vector<Items> bins;  // From light to heavy.
  const auto insert_bin = [&](const Items& bin) {
    bins.insert(std::ranges::partition_point(bins, [&](auto& other) { return balance.lighter(other, bin); }), bin);
  };
  for (const Items& bin : deal(weights, static_cast<std::size_t>(D))) insert_bin(bin);

  ahc::Rng rng(1);
  const auto bins_from_end = [&] { return static_cast<int>(rng.unit() * std::min(bin_reach, D / 2.0)); };
  // Repeated questions are free, so the attempts need a limit of their own.
  for (int attempt = 0; attempt < 3 * Q && balance.queries_left > 0; ++attempt) {
    const auto light_bin = bins.begin() + bins_from_end();
    const auto heavy_bin = bins.end() - 1 - bins_from_end();
    if (light_bin == heavy_bin) continue;
    Items light = *light_bin;
    Items heavy = *heavy_bin;
    const bool is_move = rng.chance(move_chance);
    std::size_t given = 0;
    std::size_t taken = 0;
    double least_shift = HUGE_VAL;  // A small shift of weight is the least likely to overshoot.
    for (int draw = 0; draw < draws; ++draw) {
      const std::size_t give = heavy[rng.bits() % heavy.size()];
      const std::size_t take = light[rng.bits() % light.size()];
      const double shift = weights[give] - (is_move ? 0 : weights[take]);
      if (shift >= 0 && shift < least_shift) least_shift = shift, given = give, taken = take;
    }
    if (least_shift == HUGE_VAL) continue;
    std::erase(heavy, given);
    if (!is_move) std::erase(light, taken);
    // The gap narrows exactly when weight leaves the heavy bin and what stays in it is still the heavier part.
    if (!(is_move || balance.lighter({taken}, {given})) || !balance.lighter(light, heavy)) continue;
    light.push_back(given);
    if (!is_move) heavy.push_back(taken);
    bins.erase(heavy_bin);
    bins.erase(light_bin);
    insert_bin(light);
    insert_bin(heavy);
  }
  // The rules demand exactly Q queries. Sending the rest together saves a wait for each answer.
  for (int query = 0; query < balance.queries_left; ++query) std::cout << "1 1 0 1\n";

  print_bins(bins, weights.size());
}
