// What `ahc doctor` checks. Each check tries the real thing, so that a contest's first minute holds no surprise.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "problems/problem.hpp"

namespace ahc {

struct Check {
  // Whether a contest can be entered without it.
  enum class Need : std::uint8_t { kRequired, kOptional };

  std::string subject;
  Need need;
  std::function<std::string()> run;  // says what it found, or throws with what to do
};

std::vector<Check> toolchain_checks();

// Generates an input, and has the scorer judge an empty answer to it.
std::string check_contest(const Problem& problem, Seed seed);

}  // namespace ahc
