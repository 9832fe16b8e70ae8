#include "problems/maze/claims.hpp"

#include "core/tokenizer.hpp"
#include "support/format.hpp"

namespace ahc::maze {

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

}  // namespace ahc::maze
