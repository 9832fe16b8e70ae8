#include "tiles/state.hpp"

#include "kit/state_laws.hpp"
#include "problems/tiles/generator.hpp"
#include "problems/tiles/scorer.hpp"
#include "tiles/answer.hpp"

namespace ahc::tiles {
namespace {

static_assert(search::State<State> && search::Undoable<State> && search::Hashable<State> && search::Keyed<State>);

TEST(TilesState, KeepsTheLaws) {
  for (int size = 1; size <= 12; ++size) {
    const Input input = generate_input(size, size);
    kit::check_state_laws(State(input), [&](const Answer& answer) -> std::optional<std::int64_t> {
      const ScoreDetail detail = compute_score_detail(input, to_text(answer));
      if (!detail.error.empty()) return std::nullopt;
      return detail.score;
    });
  }
}

TEST(TilesState, ListsEveryStepThatTheScorerAccepts) {
  Rng rng;
  for (int seed = 0; seed < 100; ++seed) {
    const Input input = generate_input(seed, 6);
    State state(input);
    for (Answer walk;; state.apply(walk.back())) {
      Answer accepted;
      for (const Direction direction : kDirections) {
        walk.push_back(direction);
        if (compute_score_detail(input, to_text(walk)).error.empty()) accepted.push_back(direction);
        walk.pop_back();
      }
      ASSERT_EQ(kit::actions_of(state), accepted);
      if (accepted.empty()) break;
      walk.push_back(accepted[rng.below(static_cast<int>(accepted.size()))]);
    }
  }
}

}  // namespace
}  // namespace ahc::tiles
