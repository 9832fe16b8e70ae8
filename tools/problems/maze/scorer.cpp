#include "problems/maze/scorer.hpp"

#include "core/tokenizer.hpp"
#include "support/format.hpp"

namespace ahc::maze {
namespace {

std::string error_in_route(const Replay& replay, int claimed) {
  if (!replay.fault.empty() || replay.steps == claimed) return replay.fault;
  return fmt::format("the answer is {}, but its route has {} steps", claimed, replay.steps);
}

std::string error_in_length(const Maze& maze, int claimed) {
  const std::optional<int> fewest = fewest_steps(maze);
  if (!fewest) return fmt::format("the answer is {}, but the maze has no route", claimed);
  if (*fewest != claimed) return fmt::format("the answer is {}, but a shortest route has {} steps", claimed, *fewest);
  return "";
}

}  // namespace

std::vector<Claim> parse_claims(const Input& input, const Text& answer) {
  Tokenizer tokens(answer);
  const auto opens_claim = [&](const Token& word) {
    return word.text == input.format.no_route || parse_integer<int>(word.text).value_or(-1) >= 0;
  };
  std::vector<Claim> claims;
  std::optional<Token> word = tokens.next();
  while (claims.size() < input.mazes.size()) {
    if (!word || !opens_claim(*word)) {
      const std::string wanted = fmt::format("a number of steps or '{}'", input.format.no_route);
      if (!word) tokens.fail_at_end(fmt::format("{} for maze {}", wanted, claims.size() + 1));
      tokens.fail(*word, fmt::format("expected {}, but found {}", wanted, quote(word->text)));
    }
    Claim& claim = claims.emplace_back();
    if (word->text != input.format.no_route) claim.steps = parse_integer<int>(word->text);
    word = tokens.next();
    if (!claim.steps || !word || opens_claim(*word)) continue;
    claim.moves = word->text;
    word = tokens.next();
  }
  if (word) tokens.fail(*word, "unexpected " + quote(word->text) + " after the last answer");
  return claims;
}

Ruling rule_on(const Maze& maze, const Claim& claim) {
  if (!claim.steps) {
    if (is_solvable(maze)) return {.error = "the answer is that there is no route, but there is one"};
    return {.is_proved = true};
  }
  Ruling ruling;
  // A route of no steps is an empty line.
  if (claim.moves || claim.steps == 0) {
    ruling.replay = replay_route(maze, claim.moves.value_or(""));
    ruling.error = error_in_route(*ruling.replay, *claim.steps);
    if (!ruling.error.empty()) return ruling;
  }
  if (referee_states(maze) <= kMostRefereeStates) {
    ruling.error = error_in_length(maze, *claim.steps);
    ruling.is_proved = ruling.error.empty();
  } else if (!ruling.replay) {
    ruling.error =
        "the maze is too large to check an answer without a route. Print the route on the next line, as --route does";
  }
  return ruling;
}

}  // namespace ahc::maze
