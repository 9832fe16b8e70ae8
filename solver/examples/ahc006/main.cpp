// AHC006 Food Delivery, by annealing with ruin and rebuild. Choose 50 of 1,000 orders, and a short round trip that
// visits each one's restaurant before its customer.
//
// A step takes some orders out of the route. Then it puts as many in, the cheapest first, from those and from others
// that lie near the route. A route hardly leaves the district where it began, so many routes compete in rounds.
#include <algorithm>
#include <iostream>
#include <utility>

#include "ahc.hpp"
#include "containers/clearable_array.hpp"
#include "containers/fixed_vector.hpp"
#include "containers/index_set.hpp"
#include "containers/lanes.hpp"

namespace {

const double kHot = ahc::param("hot", 120.0, 10, 400, "temperature at the start of the first round", ahc::Scale::kLog);
const double kCold = ahc::param("cold", 20.0, 1, 100, "temperature at the end of each round", ahc::Scale::kLog);
const double kDecay = ahc::param("decay", 0.85, 0.5, 1, "start temperature, relative to the previous round");
const int kRounds = ahc::param("rounds", 7, 1, 9, "number of rounds; each keeps the better half of the routes");
const int kLongestCut = ahc::param("cut", 16, 2, 24, "maximum number of consecutive stops to remove");
const int kNoise = ahc::param("noise", 80, 1, 300, "the maximum random noise in a candidate's cost");
const int kNearCount = ahc::param("near", 100, 30, 300, "the number of unused orders from which candidates are chosen");

constexpr int kOrders = 1000;
constexpr int kWanted = 50;
constexpr int kLanes = ahc::kRegisterBytes / 2;

using Small = std::int16_t;  // so that a vector register holds many
using Lanes = ahc::Lanes16;
constexpr Small kFar = 10'000;

struct Stop {
  Small x, y;
  int order;
};
constexpr Stop kOffice{400, 400, kOrders};

std::array<Stop, kOrders> restaurants, customers;
ahc::ClearableArray<bool> is_marked(kOrders + 1);  // by order

Lanes least(Lanes first, Lanes second) { return first < second ? first : second; }
Lanes magnitude(Lanes number) { return number < 0 ? -number : number; }
Small distance(Stop from, Stop to) { return std::abs(from.x - to.x) + std::abs(from.y - to.y); }

struct Route {
  ahc::FixedVector<Stop, 2 * kWanted + 2> stops{kOffice, kOffice};
  int length = 0;

  bool is_full() const { return stops.size() == 2 * kWanted + 2; }
};

// Orders side by side, one in each lane of a vector.
struct Candidates {
  ahc::FixedVector<int, kLanes> orders;
  Lanes from_x{}, from_y{}, to_x{}, to_y{}, direct{};
  Lanes cost{}, restaurant_at{}, customer_at{};  // of the cheapest insertion

  void add(int order) {
    const int lane = orders.size();
    from_x[lane] = restaurants[order].x;
    from_y[lane] = restaurants[order].y;
    to_x[lane] = customers[order].x;
    to_y[lane] = customers[order].y;
    direct[lane] = distance(restaurants[order], customers[order]);
    orders.push_back(order);
  }

  // One pass along the route, which carries the cheapest pickup so far.
  void find_insertions(const Route& route) {
    Lanes pickup = Lanes{} + kFar;
    Lanes pickup_at{};
    Lanes to_restaurant = cost = pickup;  // from the stop before, as is the next
    Lanes to_customer{};
    for (int at = 0; at < route.stops.size(); ++at) {
      const Stop stop = route.stops[at];
      const Small leg = distance(route.stops[std::max(at - 1, 0)], stop);
      const Lanes here = Lanes{} + static_cast<Small>(at);
      const Lanes apart = pickup + to_customer;
      const Lanes together = to_restaurant + direct;
      const Lanes from_restaurant = magnitude(from_x - stop.x) + magnitude(from_y - stop.y);
      const Lanes detour = std::exchange(to_restaurant, from_restaurant) + from_restaurant - leg;
      to_customer = magnitude(to_x - stop.x) + magnitude(to_y - stop.y);
      const Lanes total = least(apart, together) + to_customer - leg;
      const Lanes first_at = apart < together ? pickup_at : here;
      restaurant_at = total < cost ? first_at : restaurant_at;
      customer_at = total < cost ? here : customer_at;
      cost = least(cost, total);
      pickup_at = detour < pickup ? here : pickup_at;
      pickup = least(pickup, detour);
    }
  }

  void insert(int lane, Route& route) const {
    route.stops.insert(&route.stops[customer_at[lane]], customers[orders[lane]]);
    route.stops.insert(&route.stops[restaurant_at[lane]], restaurants[orders[lane]]);
    route.length += cost[lane];
  }
};

// The unused orders that would be cheapest to add.
ahc::IndexSet orders_near(const Route& route) {
  is_marked.clear();
  for (const Stop stop : route.stops) is_marked.set(stop.order, true);
  std::vector<std::pair<int, int>> by_cost;
  for (int first = 0; first < kOrders; first += kLanes) {
    Candidates batch;
    for (int order = first; order < std::min(first + kLanes, kOrders); ++order) batch.add(order);
    batch.find_insertions(route);
    for (const int order : batch.orders) {
      if (!is_marked[order]) by_cost.emplace_back(+batch.cost[order - first], order);
    }
  }
  std::ranges::nth_element(by_cost, by_cost.begin() + kNearCount);
  ahc::IndexSet near(kOrders + 1);
  for (int rank = 0; rank < kNearCount; ++rank) near.insert(by_cost[rank].second);
  return near;
}

// Gives up, and returns false, as soon as the route is longer than `longest`.
bool ruin_and_rebuild(Route& route, const ahc::IndexSet& near, double longest, ahc::Rng& rng) {
  Candidates candidates;
  is_marked.clear();
  const auto take = [&](int order) {
    if (!is_marked[order]) candidates.add(order);
    is_marked.set(order, true);
  };
  const int cut = rng.between(1, std::min(kLongestCut, kLanes * 3 / 4));
  for (int at = rng.below(2 * kWanted), end = at + cut; at < end; ++at) take(route.stops[1 + at % (2 * kWanted)].order);
  route.stops.erase_if([&](Stop stop) { return is_marked[stop.order]; });
  route.length = 0;
  for (int at = 1; at < route.stops.size(); ++at) route.length += distance(route.stops[at - 1], route.stops[at]);
  for (int tries = candidates.orders.size(); tries < kLanes; ++tries) take(near.random(rng));

  Lanes handicap{};
  for (int lane = 0; lane < kLanes; ++lane) handicap[lane] = lane < candidates.orders.size() ? rng.below(kNoise) : kFar;
  while (!route.is_full() && route.length <= longest) {
    candidates.find_insertions(route);
    int cheapest = 2 * kFar * kLanes;  // its cost, and then its lane
    for (int lane = 0; lane < kLanes; ++lane)
      cheapest = std::min(cheapest, (candidates.cost[lane] + handicap[lane]) * kLanes + lane);
    candidates.insert(cheapest % kLanes, route);
    handicap[cheapest % kLanes] = kFar;
  }
  return route.length <= longest;
}

Route improved(Route route, ahc::Annealing&& sa) {
  constexpr int kStepsPerSurvey = 64;
  Route best = route;
  ahc::IndexSet near(0);
  while (sa.next()) {
    if (sa.steps() % kStepsPerSurvey == 1) near = orders_near(route);
    Route changed = route;
    if (!ruin_and_rebuild(changed, near, route.length - sa.threshold(), sa.rng())) continue;
    for (const Stop stop : route.stops) near.insert(stop.order);
    for (const Stop stop : changed.stops) near.erase(stop.order);
    route = changed;
    if (route.length < best.length) best = route;
  }
  return best;
}

}  // namespace

int main() {
  ahc::Context context = ahc::start(2.0);
  for (int order = 0; order < kOrders; ++order) {
    restaurants[order].order = customers[order].order = order;
    std::cin >> restaurants[order].x >> restaurants[order].y >> customers[order].x >> customers[order].y;
  }
  std::vector<Route> routes(1 << (kRounds - 1));
  for (Route& route : routes) {
    ahc::IndexSet near(0);
    for (Candidates one; !route.is_full(); near.erase(one.orders[0]), one = {}) {
      if (route.stops.size() % 20 == 2) near = orders_near(route);
      one.add(near.random(context.rng));
      one.find_insertions(route);
      one.insert(0, route);
    }
  }
  for (int round = 0; round < kRounds; ++round) {
    const double hot = kHot * std::pow(kDecay, round);
    int shares_left = (kRounds - round) * static_cast<int>(routes.size());
    for (Route& route : routes) route = improved(route, {context, hot, kCold, 1.0 / shares_left--});
    std::ranges::sort(routes, {}, &Route::length);
    routes.resize((routes.size() + 1) / 2);
  }
  is_marked.clear();
  std::cout << kWanted;
  for (const Stop stop : routes[0].stops) {
    if (is_marked[stop.order] && stop.order != kOffice.order) std::cout << ' ' << stop.order + 1;
    is_marked.set(stop.order, true);
  }
  std::cout << '\n' << routes[0].stops.size();
  for (const Stop stop : routes[0].stops) std::cout << ' ' << stop.x << ' ' << stop.y;
  std::cout << '\n';
}
