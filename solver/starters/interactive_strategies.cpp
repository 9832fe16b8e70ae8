// An interactive starter with several strategies. It solves a small example: print a large digit in each turn.
// Replace Input, State, read_input and Conversation with your problem. Then try `ahc batch --strategy beam,greedy`.
#include <cstdint>
#include <iostream>
#include <string>
#include <variant>

#include "ahc.hpp"
#include "core/tunable_strategy.hpp"
#include "search/beam.hpp"
#include "search/greedy.hpp"
#include "search/random.hpp"

namespace {

constexpr double kTimeLimit = 2;  // the judge's time limit, in seconds

// What the judge sends before the first turn.
struct Input {
  std::string first_line;
  int turns = 10;
};

// The data that changes with each move. The search copies it, so keep it small. Do not store past moves.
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

  // Higher is better. To minimise a cost, return -cost.
  std::int64_t score() const { return score_; }
  bool is_answer() const { return turns_left() == 0; }
  int turns_left() const { return input_->turns - turn_; }

  // Beam search keeps only the best of the states that have the same hash.
  // In this example, only the turn matters for later moves. Change this function for your problem, or delete it.
  std::uint64_t hash() const { return turn_; }

 private:
  const Input* input_;
  int turn_ = 0;
  std::int64_t score_ = 0;
};

// Read only what the judge has sent. Otherwise both programs wait forever.
Input read_input(std::istream& in, const ahc::Settings& /*settings*/) {
  Input input;
  std::getline(in, input.first_line);
  return input;
}

using NoAnswer = std::monostate;  // nothing is left to print after the last turn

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
      std::cout << *action << '\n' << std::flush;  // always flush, or the judge receives nothing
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
