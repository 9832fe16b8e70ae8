// The `anneal` strategy: a short beam search lays a walk over the whole board, and annealing rewires it.
#pragma once

#include <utility>

#include "core/context.hpp"
#include "core/tunable_strategy.hpp"
#include "search/anneal.hpp"
#include "search/beam.hpp"
#include "tiles/anneal/rewire.hpp"
#include "tiles/anneal/route.hpp"
#include "tiles/evaluator.hpp"
#include "tiles/state.hpp"

namespace ahc::tiles {

struct Annealing {
  search::Anneal schedule{.hot = 120, .cold = 8};
  double beam_share = 0.04;
  int longest = 24;
  int effort = 4;

  void declare(Tunables& tunables) {
    tunables.of(schedule);
    tunables.real(beam_share, "beam_share", 0, 1, "fraction of the budget for the beam that builds the first walk");
    tunables.integer(longest, "longest", 2, 100, "maximum number of cells that one move removes", Scale::kLog);
    tunables.integer(effort, "effort", 1, 50, "search nodes for each removed cell", Scale::kLog);
  }

  Answer operator()(const Input& input, Context& context) const {
    const State root(input);
    Context first_phase = context.split(beam_share);
    // The first walk should reach every region: annealing can find points, but hardly a region that was cut off.
    const Evaluator by_coverage{.side = 60, .pull = 10, .thrift = 100};
    Route route(root.board(), search::plan(search::Beam{.cap = 1}, root, first_phase, by_coverage).actions);

    using enum Rewire::Shape;
    const auto kind = [&](const char* name, double weight, Rewire::Shape shape, int cuts) {
      return search::Kind<Rewire>{name, weight, Rewire(shape, longest / cuts, effort)};
    };
    search::Annealer annealer(schedule, std::move(route), context, kind("detour", 100, kDetour, 1),
                              kind("trade", 40, kTrade, 2), kind("cross", 10, kCross, 2), kind("tail", 1, kTail, 1),
                              kind("bite", 4, kBite, 2));
    annealer.on_best = [&](const Route& best) {
      context.trace.offer(best.score(), [&] { return to_text(best.answer()); });
    };
    return std::move(annealer).run().answer();
  }
};

inline Strategy<Input, Answer> annealing_strategy() {
  return tunable_strategy<Input, Answer>(search::Anneal::kName, search::Anneal::kSummary, Annealing{});
}

}  // namespace ahc::tiles
