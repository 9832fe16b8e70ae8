// An interactive solver to start from. Its game is a toy, saying one digit a turn: replace Input, State, read_input
// and Conversation with the contest's. Every strategy then plays that game: try `ahc batch --strategy beam,greedy`.
#include <cstdint>
#include <iostream>
#include <string>
#include <variant>

#include "core/tunable_strategy.hpp"
#include "search/beam.hpp"
#include "search/greedy.hpp"
#include "search/random.hpp"

namespace {

constexpr double kTimeLimit = 2;  // seconds; the judge's

// What the judge tells before the first turn.
struct Input {
  std::string first_line;
  int turns = 10;
};

// What changes from turn to turn. Searches copy it, so keep it small and leave the history to them.
class State {
 public:
  using Action = int;

  explicit State(const Input& input) : input_(&input) {}

  void for_each_action(auto visit) const {
    if (turns_left() == 0) return;
    for (Action digit = 0; digit < 10; ++digit) visit(digit);
  }

  void apply(Action digit) {
    score_ += digit;
    ++turn_;
  }

  // Higher is better: to minimise, return minus the cost.
  std::int64_t score() const { return score_; }
  bool is_answer() const { return turns_left() == 0; }
  int turns_left() const { return input_->turns - turn_; }

  // Equal for states with the same future. Beam search keeps only the best of those.
  std::uint64_t hash() const { return turn_; }

 private:
  const Input* input_;
  int turn_ = 0;
  std::int64_t score_ = 0;
};

// Reads no further than the judge has written: waiting for more would be a deadlock.
Input read_input(std::istream& in, const ahc::Settings& /*settings*/) {
  Input input;
  std::getline(in, input.first_line);
  return input;
}

using NoAnswer = std::monostate;  // all is said by the end of the conversation

template <class Search>
struct Conversation {
  Search search;
  int depth = 3;

  void declare(ahc::Tunables& tunables) {
    tunables.for_state<State>().of(search).integer(depth, "depth", 1, 100, "moves to look ahead at each turn");
  }

  NoAnswer operator()(const Input& input, ahc::Context& context) const {
    State state(input);
    while (const auto action = ahc::search::choose(search, state, context, {depth, state.turns_left()})) {
      std::cout << *action << '\n' << std::flush;  // unless it is flushed, the judge never sees it
      state.apply(*action);
      std::string reply;
      if (!std::getline(std::cin, reply)) break;
    }
    return {};
  }
};

template <class Search>
ahc::Strategy<Input, NoAnswer> strategy(Search search) {
  return ahc::tunable_strategy<Input, NoAnswer>(Search::kName, Search::kSummary, Conversation<Search>{search});
}

}  // namespace

int main() {
  namespace search = ahc::search;
  return ahc::run(ahc::Solver<Input, NoAnswer>{
      .read = read_input,
      .write = [](const Input&, NoAnswer, const ahc::Settings&) { return ""; },
      .strategies = {strategy(search::Beam{}), strategy(search::Greedy{}), strategy(search::Random{})},
      .time_limit = kTimeLimit,
  });
}
