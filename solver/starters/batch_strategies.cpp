// A starter with several strategies. It solves a small example: choose one digit in each turn, for a large sum.
// Replace Input, State, read_input and write_answer with your problem. Then try `ahc batch --strategy beam,greedy`.
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "ahc.hpp"
#include "search/beam.hpp"
#include "search/greedy.hpp"
#include "search/random.hpp"
#include "search/strategy.hpp"

namespace {

constexpr double kTimeLimit = 2;  // the judge's time limit, in seconds

// The data that never changes during a search.
struct Input {
  int n = 0;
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

using Answer = std::vector<State::Action>;

Input read_input(std::istream& in, const ahc::Settings& /*settings*/) {
  Input input;
  in >> input.n;
  return input;
}

std::string write_answer(const Input& /*input*/, const Answer& answer, const ahc::Settings& /*settings*/) {
  std::string text;
  for (const State::Action digit : answer) text += std::to_string(digit) + "\n";
  return text;
}

}  // namespace

int main() {
  namespace search = ahc::search;
  const search::Game<Input, State> game;
  return ahc::run(ahc::Solver<Input, Answer>{
      .read = read_input,
      .write = write_answer,
      .strategies = {game.strategy(search::Beam{}), game.strategy(search::Greedy{}), game.strategy(search::Random{})},
      .time_limit = kTimeLimit,
  });
}
