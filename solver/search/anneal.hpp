// Simulated annealing, and hill climbing at temperature 0. It needs no list of actions: only a Solution, and weighted
// kinds of move. A unit of work is a move proposed.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "core/context.hpp"
#include "core/internal/concat.hpp"
#include "core/internal/debug_build.hpp"
#include "core/tunables.hpp"
#include "search/annealing_loop.hpp"
#include "search/state.hpp"

namespace ahc::search {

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

// The other form of move. `change(solution, rng, threshold)` makes a change at once and returns its gain, and
// `roll_back` takes it back. If it returns nothing, it must have left the solution as it found it.
template <class M, class S>
concept ReversibleMove = requires(M& move, S& solution, Rng& rng, double threshold) {
  { move.change(solution, rng, threshold) } -> WholeGain;
  move.roll_back(solution);
};

template <class M>
struct Kind {
  const char* name;
  double weight;  // it is tried in proportion to this
  M move;
};

template <class M>
Kind(const char*, double, M) -> Kind<M>;

struct Anneal {
  static constexpr const char* kName = "anneal";
  static constexpr const char* kSummary = "simulated annealing; hill climbing if hot=0";

  double hot = 100;
  double cold = 1;
  bool checks_gains = kIsDebugBuild;
  double share = 1;  // of the budget that is left when it begins

  // Temperatures have the problem's units, so their ranges follow the default, and are only guides.
  void declare(Tunables& tunables) {
    const double highest = 10 * std::max(hot, 1.0);
    tunables.real(hot, "hot", 0, highest, "temperature at the start, in units of score; 0 means hill climbing",
                  Scale::kLog, RangeKind::kGuide);
    tunables.real(cold, "cold", 0, std::max(highest / 10, cold), "temperature at the end", Scale::kLog,
                  RangeKind::kGuide);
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
        context_(context),
        result_{start, {KindReport{kinds.name}...}},
        current_(std::move(start)),
        total_weight_((kinds.weight + ...)),
        kinds_(std::move(kinds)...) {}

  // Called with each solution that is kept as the best so far.
  std::function<void(const S&)> on_best{};

  Annealed<S, sizeof...(Moves)> run() && {
    AnnealingLoop loop(context_, options_.hot, options_.cold, options_.share);
    while (loop.next()) try_kind<0>(sizeof...(Moves) > 1 ? loop.rng().unit() * total_weight_ : 0, loop);
    keep_if_best(loop);
    if (loop.take_over_report()) print_report(result_.kinds);
    return std::move(result_);
  }

 private:
  template <std::size_t Index>
  void try_kind(double draw, AnnealingLoop& loop) {
    auto& kind = std::get<Index>(kinds_);
    if constexpr (Index + 1 < sizeof...(Moves)) {
      if (draw >= kind.weight) {
        try_kind<Index + 1>(draw - kind.weight, loop);
        return;
      }
    }
    KindReport& report = result_.kinds[Index];
    ++report.tries;
    if constexpr (Move<decltype(kind.move), S>) {
      propose_and_apply(kind.move, report, loop);
    } else {
      change_or_roll_back(kind.move, report, loop);
    }
  }

  template <class M>
  void propose_and_apply(M& move, KindReport& report, AnnealingLoop& loop) {
    const std::optional<std::int64_t> gain = move.propose(current_, loop.rng(), loop.threshold());
    if (!gain || static_cast<double>(*gain) < loop.threshold()) return;
    const std::int64_t before = current_.score();
    if (leaves_peak(before, *gain)) keep_if_best(loop);
    move.apply(current_);
    count_acceptance(report, before, *gain, loop);
  }

  template <class M>
  void change_or_roll_back(M& move, KindReport& report, AnnealingLoop& loop) {
    const std::int64_t before = current_.score();
    const std::optional<std::int64_t> gain = move.change(current_, loop.rng(), loop.threshold());
    const bool is_accepted = gain && static_cast<double>(*gain) >= loop.threshold();
    if (is_accepted && !leaves_peak(before, *gain)) return count_acceptance(report, before, *gain, loop);
    if (gain) move.roll_back(current_);
    if (options_.checks_gains) check_gain(report.name, "was rolled back, so it should gain", before, 0);
    if (is_accepted) keep_if_best(loop);  // the peak exists only without the move, so that one loss is given up
  }

  // Only a peak is worth a copy.
  bool leaves_peak(std::int64_t before, std::int64_t gain) const { return before > best_score_ && gain < 0; }

  void count_acceptance(KindReport& report, std::int64_t before, std::int64_t gain, AnnealingLoop& loop) {
    if (options_.checks_gains) check_gain(report.name, "reported a gain of", before, gain);
    ++report.accepted;
    report.gain += static_cast<double>(gain);
    // A climb passes no peak, and its listener would hear nothing until the end.
    if (options_.hot == 0 && on_best) keep_if_best(loop);
  }

  [[gnu::noinline]] void keep_if_best(AnnealingLoop& loop) {
    if (current_.score() <= best_score_) return;
    best_score_ = current_.score();
    result_.best = current_;
    if (on_best) on_best(current_);
    loop.end_batch();  // a large solution takes long to copy
  }

  [[gnu::cold]] void check_gain(const char* kind, const char* claim, std::int64_t before, std::int64_t gain) const {
    const std::int64_t recomputed = current_.recomputed_score();
    if (recomputed == before + gain && recomputed == current_.score()) return;
    throw std::logic_error(concat({"the move '", kind, "' ", claim, " ", std::to_string(gain), " from the score ",
                                   std::to_string(before), ", but score() is ", std::to_string(current_.score()),
                                   " and recomputed_score() is ", std::to_string(recomputed)}));
  }

  Anneal options_;
  Context& context_;
  Annealed<S, sizeof...(Moves)> result_;
  S current_;
  std::int64_t best_score_ = current_.score();
  double total_weight_;
  std::tuple<Kind<Moves>...> kinds_;
};

// The best solution seen, starting from `start`. For the trace or the counts, use an Annealer.
template <class S, class... Moves>
S anneal(const Anneal& options, S start, Context& context, Kind<Moves>... kinds) {
  static_assert(HasScore<S>, "the Solution needs `std::int64_t score() const`");
  static_assert(RecomputesScore<S>, "the Solution needs `std::int64_t recomputed_score() const`");
  constexpr bool kMovesFit = ((Move<Moves, S> || ReversibleMove<Moves, S>) && ...);
  static_assert(kMovesFit,
                "a move needs `std::optional<std::int64_t> propose(Solution&, Rng&, double)` and `apply(Solution&)`, "
                "or `change` and `roll_back` of the same forms");
  if constexpr (HasScore<S> && RecomputesScore<S> && kMovesFit) {
    return Annealer(options, std::move(start), context, std::move(kinds)...).run().best;
  } else {
    return start;
  }
}

}  // namespace ahc::search
