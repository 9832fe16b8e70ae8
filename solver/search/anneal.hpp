// Simulated annealing, and hill climbing at temperature 0. It needs no list of actions: only a Solution, and weighted
// kinds of move. A unit of work is a move proposed.
#pragma once

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "core/concat.hpp"
#include "core/context.hpp"
#include "core/tunables.hpp"
#include "search/meter.hpp"
#include "search/state.hpp"

namespace ahc::search {

// The judge leaves NDEBUG undefined, so that alone does not make a debug build.
#if defined(AHC_DEBUG) || defined(_GLIBCXX_DEBUG) || (!defined(NDEBUG) && !defined(__OPTIMIZE__))
inline constexpr bool kIsDebugBuild = true;
#else
inline constexpr bool kIsDebugBuild = false;
#endif

// The score from scratch, against which a debug build checks every gain.
template <class S>
concept RecomputesScore = requires(const S& solution) {
  { solution.recomputed_score() } -> std::convertible_to<std::int64_t>;
};

template <class Gain>
concept WholeGain = std::integral<Gain> || std::integral<typename Gain::value_type>;

// `propose(solution, rng, threshold)` thinks of a change and returns its gain in score, or nothing. It may give up as
// soon as the gain cannot reach `threshold`, and must leave the solution as it found it. `apply` makes that change.
template <class M, class S>
concept Move = requires(M& move, S& solution, Rng& rng, double threshold) {
  { move.propose(solution, rng, threshold) } -> WholeGain;
  move.apply(solution);
};

template <class M>
struct Kind {
  const char* name;
  double weight;  // it is tried in proportion to this
  M move;
};

template <class M>
Kind(const char*, double, M) -> Kind<M>;

struct KindReport {
  const char* name;
  std::int64_t tries = 0;
  std::int64_t accepted = 0;
  std::int64_t gain = 0;
};

struct Anneal {
  static constexpr const char* kName = "anneal";
  static constexpr const char* kSummary = "simulated annealing; hill climbing if hot=0";

  double hot = 100;
  double cold = 1;
  bool report = false;
  bool checks_gains = kIsDebugBuild;

  // Temperatures have the problem's units, so their ranges follow the default, and are only guides.
  void declare(Tunables& tunables) {
    const double highest = 10 * std::max(hot, 1.0);
    tunables.real(hot, "hot", 0, highest, "temperature at the start, in units of score; 0 climbs hills", Scale::kLog,
                  RangeKind::kGuide);
    tunables.real(cold, "cold", 0, std::max(highest / 10, cold), "temperature at the end", Scale::kLog,
                  RangeKind::kGuide);
    tunables.choice(report, "report", {"no", "yes"}, "print each kind of move's tries, acceptances and gain").untuned();
  }

  // Falls by the same factor in equal times; to a `cold` of 0, in a straight line.
  double temperature(double progress) const {
    if (hot <= 0 || cold <= 0) return hot * (1 - progress);
    return hot * std::pow(cold / hot, progress);
  }
};

template <class S, std::size_t KindCount>
struct Annealed {
  S best;
  std::array<KindReport, KindCount> kinds;
};

template <class S, class... Moves>
class Annealer {
 public:
  Annealer(const Anneal& options, S start, Context& context, Kind<Moves>... kinds)
      : options_(options),
        rng_(context.rng),
        meter_(context.budget),
        result_{start, {KindReport{kinds.name}...}},
        current_(std::move(start)),
        total_weight_((kinds.weight + ...)),
        kinds_(std::move(kinds)...) {}

  // Called with each solution that is kept as the best so far.
  std::function<void(const S&)> on_best{};

  Annealed<S, sizeof...(Moves)> run() && {
    while (!meter_.exhausted()) {
      const double temperature = options_.temperature(meter_.progress());
      for (int step = 0; step < kStepsAtOneTemperature && !meter_.exhausted(); ++step) {
        // Accepting a gain above this is the Metropolis rule, and the move knows the bar before it starts.
        const double threshold = temperature * std::log(1 - rng_.unit());
        try_kind<0>(rng_.unit() * total_weight_, threshold);
        meter_.spend();
      }
      // A climb passes no peak, and its listener would hear nothing until the end.
      if (temperature == 0 && on_best) keep_if_best();
    }
    keep_if_best();
    if (options_.report) print_report();
    return std::move(result_);
  }

 private:
  static constexpr int kStepsAtOneTemperature = 16;

  template <std::size_t Index>
  void try_kind(double draw, double threshold) {
    auto& kind = std::get<Index>(kinds_);
    if constexpr (Index + 1 < sizeof...(Moves)) {
      if (draw >= kind.weight) {
        try_kind<Index + 1>(draw - kind.weight, threshold);
        return;
      }
    }
    try_move(kind.move, result_.kinds[Index], threshold);
  }

  template <class M>
  void try_move(M& move, KindReport& report, double threshold) {
    ++report.tries;
    const std::optional<std::int64_t> gain = move.propose(current_, rng_, threshold);
    if (!gain || static_cast<double>(*gain) < threshold) return;
    if (*gain < 0) keep_if_best();  // only a peak is worth a copy
    const std::int64_t before = current_.score();
    move.apply(current_);
    if (options_.checks_gains) check_gain(report.name, before, *gain);
    ++report.accepted;
    report.gain += *gain;
  }

  void keep_if_best() {
    if (current_.score() <= result_.best.score()) return;
    result_.best = current_;
    if (on_best) on_best(current_);
    meter_.read();  // a large solution takes long to copy
  }

  void check_gain(const char* kind, std::int64_t before, std::int64_t gain) const {
    const std::int64_t recomputed = current_.recomputed_score();
    if (recomputed == before + gain && recomputed == current_.score()) return;
    throw std::logic_error(concat({"the move '", kind, "' promised to gain ", std::to_string(gain), " on ",
                                   std::to_string(before), ", but score() is ", std::to_string(current_.score()),
                                   " and recomputed_score() is ", std::to_string(recomputed)}));
  }

  void print_report() const {
    std::fprintf(stderr, "%-12s %12s %12s %12s\n", "move", "tries", "accepted", "gain");
    for (const KindReport& kind : result_.kinds) {
      std::fprintf(stderr, "%-12s %12" PRId64 " %12" PRId64 " %12" PRId64 "\n", kind.name, kind.tries, kind.accepted,
                   kind.gain);
    }
  }

  Anneal options_;
  Rng& rng_;
  Meter meter_;
  Annealed<S, sizeof...(Moves)> result_;
  S current_;
  double total_weight_;
  std::tuple<Kind<Moves>...> kinds_;
};

// The best solution seen, starting from `start`. For the trace or the counts, use an Annealer.
template <class S, class... Moves>
S anneal(const Anneal& options, S start, Context& context, Kind<Moves>... kinds) {
  static_assert(HasScore<S>, "the Solution needs `std::int64_t score() const`");
  static_assert(RecomputesScore<S>, "the Solution needs `std::int64_t recomputed_score() const`");
  static_assert((Move<Moves, S> && ...),
                "a move needs `std::optional<std::int64_t> propose(Solution&, Rng&, double)` and `apply(Solution&)`");
  if constexpr (HasScore<S> && RecomputesScore<S> && (Move<Moves, S> && ...)) {
    return Annealer(options, std::move(start), context, std::move(kinds)...).run().best;
  } else {
    return start;
  }
}

}  // namespace ahc::search
