// Whether --speed reaches a solver's clock. It is found by trying, since there are too many ways to tell the time.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

// Makes sure that the entrants, which must not have run yet, get their speeds. If one cannot, it throws InputError,
// unless they are only at the judge's speed by default: then they all run unscaled, with a warning.
void settle_speeds(const Workspace& workspace, const Problem& problem, std::span<Entrant> entrants,
                   const std::vector<Text>& samples, bool is_by_default);

// Whether a solver that takes this many real seconds would end sooner if any clock ran faster.
bool follows_a_clock(const Workspace& workspace, const Problem& problem, const Entrant& entrant, const Text& input,
                     double seconds);

// The first few.
std::vector<Text> sample_inputs(const Store& store, std::span<const CaseRef> cases);

}  // namespace ahc
