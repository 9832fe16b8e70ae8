// Reads an answer file: what it says of each maze, before any of it is checked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "maze/input.hpp"

namespace ahc::maze {

struct Claim {
  std::optional<int> steps{};          // nothing for "no route"
  std::optional<std::string> moves{};  // nothing if the answer gives the number alone
};

// One claim for each maze. Throws InputError if the text is not an answer to this input.
std::vector<Claim> parse_claims(const Input& input, const Text& answer);

}  // namespace ahc::maze
