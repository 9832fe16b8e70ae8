// Simulated annealing, and hill climbing at temperature 0. It needs no list of actions: only a Solution, and weighted
// kinds of move. A unit of work is a move proposed.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "core/internal/concat.hpp"
#include "core/internal/debug_build.hpp"
#include "core/tunables.hpp"
#include "search/annealing_loop.hpp"

namespace ahc::search {

template <class S>
concept Scored = requires(const S& solution) { requires std::is_arithmetic_v<decltype(+solution.score())>; };

// The score from scratch, against which a debug build checks every gain.
template <class S>
concept RecomputesScore = requires(const S& solution) {
  { solution.recomputed_score() } -> std::convertible_to<double>;
};

template <Scored S>
using ScoreOf = std::conditional_t<std::integral<decltype(+std::declval<const S&>().score())>, std::int64_t, double>;

// A fraction would be cut off if the score is a whole number.
template <class Number, class S>
concept FitsScore = std::integral<Number> || (std::floating_point<Number> && std::floating_point<ScoreOf<S>>);

template <class Gain, class S>
concept GainOf = FitsScore<Gain, S> || FitsScore<typename Gain::value_type, S>;

// `propose(solution, rng, threshold)` thinks of a change and returns its gain in score, or nothing. It may give up as
// soon as the gain cannot reach `threshold`, and must leave the solution as it found it. `apply` makes that change.
template <class M, class S>
concept Move = requires(M& move, S& solution, Rng& rng, double threshold) {
  { move.propose(solution, rng, threshold) } -> GainOf<S>;
  move.apply(solution);
};

// The other form of move. `change(solution, rng, threshold)` makes a change at once and returns its gain, and
// `roll_back` takes it back. If it returns nothing, it must have left the solution as it found it.
template <class M, class S>
concept ReversibleMove = requires(M& move, S& solution, Rng& rng, double threshold) {
  { move.change(solution, rng, threshold) } -> GainOf<S>;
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
  double share = 1;         // of the budget that is left when it begins
  int restarts = 0;         // so many more runs from the first solution, with equal shares
  double tolerance = 1e-6;  // of the check of real gains, relative to the largest score
  int off = 0;              // the kind of move that is never tried, from 1; 0 for none
  Label name{};

  // Temperatures have the problem's units, so their ranges follow the default, and are only guides.
  void declare(Tunables& tunables) {
    const double highest = 10 * std::max(hot, 1.0);
    tunables.real(hot, "hot", 0, highest, "temperature at the start, in units of score; 0 means hill climbing",
                  Scale::kLog, RangeKind::kGuide);
    tunables.real(cold, "cold", 0, std::max(highest / 10, cold), "temperature at the end", Scale::kLog,
                  RangeKind::kGuide);
    tunables.integer(restarts, "restarts", 0, 1'000'000, "more runs from the first solution, with equal shares")
        .untuned();
    tunables.integer(off, "off", 0, 100, "the number of a kind of move to turn off, from 1; 0 keeps all").untuned();
  }
};

// Stops at a move whose gain is not the change of both score() and recomputed_score().
template <class S>
class GainCheck {
 public:
  using Score = ScoreOf<S>;

  explicit GainCheck(double tolerance) : tolerance_(tolerance) {}

  // Rounding errors add up in a real score(). Those of earlier moves are not held against this one.
  [[gnu::cold, gnu::noinline]] void operator()(const S& solution, const char* kind, const char* claim, Score before,
                                               Score gain) {
    const Score score = solution.score();
    const Score recomputed = solution.recomputed_score();
    if constexpr (std::floating_point<Score>) {
      allowed_ = std::max(allowed_, tolerance_ * std::max(std::abs(before), std::abs(recomputed)));
    }
    const Score drift_before = std::exchange(drift_, score - recomputed);
    if (std::abs(score - before - gain) <= allowed_ && std::abs(drift_ - drift_before) <= allowed_) return;
    throw std::logic_error(concat(
        {"the move '", kind, "' ", claim, " ", number_to_string(gain), " from the score ", number_to_string(before),
         ", but score() is ", number_to_string(score), " and recomputed_score() is ", number_to_string(recomputed),
         std::floating_point<Score> ? ". If that is only rounding, raise Anneal's tolerance" : ""}));
  }

 private:
  double tolerance_;
  Score allowed_ = 0;
  Score drift_ = 0;
};

template <class S, class... Moves>
class Annealer {
 public:
  using Score = ScoreOf<S>;

  Annealer(const Anneal& options, S start, Context& context, Kind<Moves>... kinds)
      : options_(options), context_(context), best_(start), current_(std::move(start)), kinds_(std::move(kinds)...) {
    auto weights = std::apply([](const auto&... kind) { return std::array{std::max(kind.weight, 0.0)...}; }, kinds_);
    precondition(options.off >= 0 && options.off <= std::ssize(weights), "`off` is the number of a kind of move", true);
    if (options.off > 0) weights[options.off - 1] = 0;
    double total = 0;
    for (const double weight : weights) total += weight;
    double sum = 0;
    for (std::size_t kind = 0; kind < weights.size(); ++kind) {
      sum += weights[kind];
      limits_[kind] = sum > 0 ? static_cast<std::uint64_t>(sum / total * 0x1p32) : 0;
    }
  }

  // Called with each solution that is kept as the best so far.
  std::function<void(const S&)> on_best{};

  // Returns the best solution seen.
  S run() && {
    if (limits_.back() == 0) return std::move(best_);  // every kind is turned off
    is_careful_ = options_.checks_gains || (options_.hot == 0 && on_best);
    const std::vector<S> start(options_.restarts > 0, current_);  // not on the stack, since it may be large
    const double kept = context_.budget.left() * (1 - std::min(options_.share, 1.0));
    for (int runs = options_.restarts + 1; runs > 0; --runs) {
      const double share = runs > options_.restarts ? options_.share : 1 - kept / context_.budget.left();
      AnnealingLoop loop(context_, options_.hot, options_.cold, std::max(0.0, share) / runs, options_.name);
#ifndef AHC_BUNDLE
      if (AnnealingReport* const report = loop.report()) {
        std::apply([&](const auto&... kinds) { (report->list_move(kinds.name), ...); }, kinds_);
        report->set_score(static_cast<double>(current_.score()), static_cast<double>(best_score_));
      }
#endif
      cool(loop);
      if (runs > 1) current_ = start.front(), check_ = GainCheck<S>(options_.tolerance);
    }
    return std::move(best_);
  }

 private:
  // Kinds take turns in the order of the multiples of the golden ratio. That is cheaper than a random draw, and the
  // CPU predicts it better.
  static constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;

  // Flattened, since a call that returns a std::optional costs as much as a fast move.
  [[gnu::noinline, gnu::flatten]] void cool(AnnealingLoop& loop) {
    for (auto draw = static_cast<std::uint32_t>(loop.rng().bits()); loop.next(); draw += kGoldenRatio)
      try_kind<0>(draw, loop);
    keep_if_best(loop);
  }

  template <std::size_t Index>
  void try_kind(std::uint32_t draw, AnnealingLoop& loop) {
    if constexpr (Index + 1 < sizeof...(Moves)) {
      if (draw >= limits_[Index]) return try_kind<Index + 1>(draw, loop);
    }
    auto& kind = std::get<Index>(kinds_);
    loop.name_move(kind.name);
    if constexpr (Move<decltype(kind.move), S>) {
      propose_and_apply(kind, loop);
    } else {
      change_or_roll_back(kind, loop);
    }
    if constexpr (requires { kind.move.work(); }) loop.spend(std::max<std::int64_t>(kind.move.work(), 1) - 1);
  }

  template <class M>
  void propose_and_apply(Kind<M>& kind, AnnealingLoop& loop) {
    // Not const: GCC would then keep it in memory, and stall on copying it.
    std::optional<Score> gain = kind.move.propose(current_, loop.rng(), loop.threshold());
    if (!gain || !loop.accepts(static_cast<double>(*gain))) return;
    const Score before = current_.score();
    if (leaves_peak(before, *gain)) keep_if_best(loop);
    kind.move.apply(current_);
    if (is_careful_) review_move(kind.name, before, *gain, loop);
  }

  template <class M>
  void change_or_roll_back(Kind<M>& kind, AnnealingLoop& loop) {
    const Score before = current_.score();
    std::optional<Score> gain = kind.move.change(current_, loop.rng(), loop.threshold());
    const bool is_accepted = gain && loop.accepts(static_cast<double>(*gain));
    if (is_accepted && !leaves_peak(before, *gain)) {
      if (is_careful_) review_move(kind.name, before, *gain, loop);
      return;
    }
    if (gain) kind.move.roll_back(current_);
    if (options_.checks_gains) check_(current_, kind.name, "was rolled back, so it should gain", before, 0);
    if (!is_accepted) return;
    // The peak exists only without the move, so that one loss is given up.
    keep_if_best(loop);
    loop.accepts(-std::numeric_limits<double>::infinity());
  }

  // Only a peak is worth a copy.
  bool leaves_peak(Score before, Score gain) const { return before > best_score_ && gain < 0; }

  [[gnu::cold, gnu::noinline]] void review_move(const char* kind, Score before, Score gain, AnnealingLoop& loop) {
    if (options_.checks_gains) check_(current_, kind, "reported a gain of", before, gain);
    // A climb passes no peak, and its listener would hear nothing until the end.
    if (options_.hot == 0 && on_best) keep_if_best(loop);
  }

  [[gnu::noinline]] void keep_if_best(AnnealingLoop& loop) {
    if (current_.score() <= best_score_) return;
    best_score_ = current_.score();
    best_ = current_;
    if (on_best) on_best(current_);
    loop.end_batch();  // a large solution takes long to copy
  }

  Anneal options_;
  Context& context_;
  S best_;
  S current_;
  Score best_score_ = current_.score();
  GainCheck<S> check_{options_.tolerance};
  bool is_careful_ = false;
  std::array<std::uint64_t, sizeof...(Moves)> limits_{};  // a draw below this takes this kind, or an earlier one
  std::tuple<Kind<Moves>...> kinds_;
};

// The best solution seen, starting from `start`. For the trace, use an Annealer.
template <class S, class... Moves>
S anneal(const Anneal& options, S start, Context& context, Kind<Moves>... kinds) {
  static_assert(Scored<S>, "the Solution needs `std::int64_t score() const`, or a double");
  static_assert(RecomputesScore<S>, "the Solution needs `std::int64_t recomputed_score() const`, or a double");
  constexpr bool kMovesFit = ((Move<Moves, S> || ReversibleMove<Moves, S>) && ...);
  static_assert(kMovesFit || !Scored<S>,
                "a move needs `std::optional<std::int64_t> propose(Solution&, Rng&, double)` and `apply(Solution&)`, "
                "or `change` and `roll_back` of the same forms. Its gain may be a double if score() is");
  if constexpr (Scored<S> && RecomputesScore<S> && kMovesFit) {
    return Annealer(options, std::move(start), context, std::move(kinds)...).run();
  } else {
    return start;
  }
}

}  // namespace ahc::search
