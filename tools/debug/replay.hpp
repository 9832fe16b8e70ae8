// Runs a solver on a case again, to debug it.
#pragma once

#include "batch/request.hpp"

namespace ahc {

struct ReplayRequest {
  SolvingRequest solving{};
  std::filesystem::path recording{};
  bool is_debugging = false;
  bool is_under_gdb = false;
};

struct ReplayOutcome {
  std::string output;
  std::optional<Result> failure;
  std::optional<std::string> divergence;  // from what the recorded solver said
};

// Feeds a solver the tester's replies that `ahc run --record` saved.
ReplayOutcome replay_recording(const Workspace& workspace, const ReplayRequest& request);

// Lays out the frozen solver and the input, and gives a command that stops in the debugger when the solver fails.
std::string debugger_command(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry);

}  // namespace ahc
