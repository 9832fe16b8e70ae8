// What `ahc doctor` checks. Each check tries the real thing, so that a contest's first minute holds no surprise.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

struct Finding {
  enum class Grade : std::uint8_t { kFine, kWarning, kFailure };

  std::string subject;
  Grade grade;
  std::string text;
};

// The toolchain, the library's URL and each contest's tools. Returns false if something that a contest needs is amiss.
bool check_up(const Workspace& workspace, const std::function<void(const Finding&)>& report);

}  // namespace ahc
