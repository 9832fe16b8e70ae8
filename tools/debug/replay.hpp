// Feeds a solver the tester's replies that `ahc run --record` saved.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "batch/request.hpp"

namespace ahc {

enum class Debugging : std::uint8_t { kNone, kDebugBuild, kUnderGdb };

struct ReplayRequest {
  SolvingRequest solving{};
  std::filesystem::path recording{};
  Debugging debugging = Debugging::kNone;
};

struct ReplayOutcome {
  std::string output;
  std::optional<Result> failure;
  std::optional<std::string> divergence;  // from what the recorded solver said
};

ReplayOutcome replay_recording(const Workspace& workspace, const ReplayRequest& request);

}  // namespace ahc
