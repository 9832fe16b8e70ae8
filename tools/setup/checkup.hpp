// What `ahc doctor` checks. Each check tries the real thing, so that a contest's first minute holds no surprise.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "workspace/workspace.hpp"

namespace ahc {

struct Check {
  // Whether a contest can be entered without it.
  enum class Need : std::uint8_t { kRequired, kOptional };

  std::string subject;
  Need need;
  std::function<std::string()> run;  // says what it found, or throws with what to do
};

// The toolchain, the library's URL and each contest's tools. The checks refer to the workspace.
std::vector<Check> checks_of(const Workspace& workspace);

}  // namespace ahc
