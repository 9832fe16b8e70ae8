// Whether --speed reaches a solver's clock. It is found by trying, since there are too many ways to tell the time.
#pragma once

#include "batch/request.hpp"

namespace ahc {

// Makes sure that the entrants, which must not have run yet, get their speeds. If one cannot, it throws InputError,
// unless they are only at the judge's speed by default: then they all run unscaled, with a warning.
void settle_speeds(const Workspace& workspace, const Problem& problem, std::span<Entrant> entrants,
                   const std::vector<Text>& samples, const SolvingRequest& request);

enum class ClockUse : std::uint8_t {
  kEndsAtOnce,  // when its clocks run very fast
  kHasFixedWork,
  kOutOfReach,
};

// A solver on our library scales its own clock, also when it is static.
ClockUse probe_clock(const Job& job, const std::vector<Text>& samples, bool is_on_library = false);

// Whether a job that takes this long on a free core would end sooner if any clock ran faster.
bool follows_a_clock(const Job& job, const Text& input, double milliseconds);

// The first few.
std::vector<Text> sample_inputs(const Store& store, std::span<const CaseRef> cases);

}  // namespace ahc
