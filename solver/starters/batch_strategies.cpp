// A solver to start from. Its game is a toy, picking one digit a turn: replace Input, State and the two functions
// below them with the contest's. Every strategy then plays that game: try `ahc batch --strategy beam,greedy`.
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "core/solver.hpp"
#include "search/beam.hpp"
#include "search/greedy.hpp"
#include "search/random.hpp"
#include "search/strategy.hpp"

namespace {

constexpr double kTimeLimit = 2;  // seconds; the judge's

// What never changes during a search.
struct Input {
  int n = 0;
  int turns = 10;
};

// What does. Searches copy it, so keep it small and leave the history to them.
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
