#include "tiles/state.hpp"

#include <map>
#include <set>

#include "kit/state_laws.hpp"
#include "problems/tiles/official.hpp"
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

TEST(TilesState, SeesTheSquaresRoundIt) {
  Rng rng;
  for (int size = 1; size <= 12; ++size) {
    NearsightedState state(generate_input(size, size));
    const int row_length = state.board().frame().columns;
    std::map<std::vector<bool>, std::uint64_t> view_of;
    std::set<std::uint64_t> views;
    for (Answer actions; !(actions = kit::actions_of(state)).empty();) {
      state.apply(actions[rng.below(static_cast<int>(actions.size()))]);
      std::vector<bool> closed(49);
      for (int at = 0; at < 49; ++at) {
        closed[at] = !state.is_open(state.position() + (at / 7 - 3) * row_length + at % 7 - 3);
      }
      const std::uint64_t view = state.view(state.position());
      EXPECT_EQ(state.closed_nearby(state.position()), std::count(closed.begin(), closed.end(), true));
      for (int at = 0; at < 49; ++at) closed[at] = closed[at] && at / 7 % 6 != 0 && at % 7 % 6 != 0;
      EXPECT_EQ(view_of.try_emplace(closed, view).first->second, view);
      views.insert(view);
    }
    EXPECT_EQ(views.size(), view_of.size());
  }
}

}  // namespace
}  // namespace ahc::tiles
