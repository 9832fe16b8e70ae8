// Plays random games on any State and checks the laws that the searches rely on. Laws of optional parts (undo, hash,
// index, key, turns_left, ==) are checked if the State has them.
#pragma once

#include <gtest/gtest.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "search/state.hpp"

namespace ahc::kit {

template <search::State S>
using Line = std::vector<search::ActionOf<S>>;

// The independent scorer: the State's score for these actions from the root, or nothing if it rejects them.
template <search::State S>
using Referee = std::function<std::optional<std::int64_t>(const Line<S>&)>;

struct Games {
  int count = 20;
  int longest = 200;  // for games that never end
  std::uint64_t seed = 0;
};

template <search::State S>
Line<S> actions_of(const S& state) {
  Line<S> actions;
  state.for_each_action([&](search::ActionOf<S> action) { actions.push_back(action); });
  return actions;
}

template <search::State S>
void expect_same_state(const S& a, const S& b) {
  EXPECT_EQ(a.score(), b.score());
  EXPECT_EQ(a.is_answer(), b.is_answer());
  EXPECT_TRUE(actions_of(a) == actions_of(b));
  if constexpr (std::equality_comparable<S>) {
    EXPECT_TRUE(a == b);
  }
  if constexpr (search::Hashable<S>) {
    EXPECT_EQ(a.hash(), b.hash());
  }
  if constexpr (search::Indexed<S>) {
    EXPECT_EQ(a.index(), b.index());
  }
  if constexpr (search::Keyed<S>) {
    EXPECT_EQ(a.key(), b.key());
  }
}

template <search::State S>
class StateLaws {
 public:
  StateLaws(S root, Referee<S> referee) : root_(std::move(root)), referee_(std::move(referee)) {}

  void check_game(int longest, Rng& rng) {
    S state = root_;
    Line<S> line;
    while (!testing::Test::HasFailure()) {
      SCOPED_TRACE(testing::Message() << "after " << line.size() << " actions");
      check_against_referee(state, line);
      check_identity(state);
      const Line<S> actions = actions_of(state);
      for (const auto& action : actions) check_action(state, line, action);
      if (actions.empty() || std::ssize(line) == longest) break;
      line.push_back(actions[rng.below(static_cast<int>(actions.size()))]);
      state.apply(line.back());
    }
    check_replay(state, line);
  }

 private:
  void check_against_referee(const S& state, const Line<S>& line) const {
    const std::optional<std::int64_t> score = referee_(line);
    EXPECT_EQ(state.is_answer(), score.has_value()) << "is_answer() must agree with the scorer";
    EXPECT_EQ(score.value_or(state.score()), state.score()) << "the running score must be the scorer's";
  }

  // Every listed action is legal, not only the one that the game goes on with.
  void check_action(const S& state, Line<S> line, search::ActionOf<S> action) const {
    S child = state;
    child.apply(action);
    line.push_back(action);
    check_against_referee(child, line);
    if constexpr (search::KnowsLength<S>) {
      EXPECT_GT(state.turns_left(), 0) << "a state with an action has a turn left";
    }
    if constexpr (search::Undoable<S>) {
      SCOPED_TRACE("undo must restore the state");
      child = state;
      child.undo(child.apply(action));
      expect_same_state(child, state);
    }
  }

  void check_replay(const S& state, const Line<S>& line) const {
    SCOPED_TRACE("the same actions must give the same state");
    S replayed = root_;
    for (const auto& action : line) replayed.apply(action);
    expect_same_state(replayed, state);
    if constexpr (search::KnowsLength<S>) {
      EXPECT_LE(std::ssize(line), root_.turns_left());
    }
  }

  // Compares the state with those of earlier games, which may have reached it another way.
  void check_identity(const S& state) {
    if constexpr (search::Hashable<S>)
      expect_same_future(by_hash_.try_emplace(state.hash(), state).first->second, state);
    if constexpr (search::Indexed<S>) {
      EXPECT_LT(state.index(), state.index_count());
      expect_same_future(by_index_.try_emplace(state.index(), state).first->second, state);
    }
    if constexpr (search::Hashable<S> && std::equality_comparable<S>) {
      for (const auto& [hash, seen] : by_hash_) {
        EXPECT_TRUE(hash == state.hash() || seen != state) << "equal states must hash alike";
      }
    }
  }

  static void expect_same_future(const S& a, const S& b) {
    EXPECT_TRUE(a.is_answer() == b.is_answer() && actions_of(a) == actions_of(b))
        << "states that share a hash or an index must have the same future";
  }

  S root_;
  Referee<S> referee_;
  std::map<std::uint64_t, S> by_hash_;
  std::map<std::size_t, S> by_index_;
};

template <search::State S>
void check_state_laws(const S& root, Referee<S> referee, const Games& games = {}) {
  StateLaws<S> laws(root, std::move(referee));
  Rng rng(games.seed);
  for (int game = 0; game < games.count; ++game) laws.check_game(games.longest, rng);
}

}  // namespace ahc::kit
