// Notices a change of a contest's tools by its outcome. A fingerprint misses a data file, a module with a computed
// name, and a source that `tool_sources` does not list.
#pragma once

#include "workspace/contest.hpp"

namespace ahc {

// Scores the answers of `best` again: up to 100 to `plan` and at least two, or all if there is no plan. If a score
// differs, `problem` gets a new fingerprint from now on, and `history` follows it. It also generates one input again.
// If that differs, the stored inputs of all seeds are no longer used. Returns whether it found a change.
// A change that only a worktree has is noted in `problem`, and leaves the others' tools as they are.
bool probe_tools(const Workspace& workspace, History& history, Store& store, ChosenProblem& problem,
                 std::span<const CaseRef> plan = {});

// By the tools' fingerprints, and by the inputs of the default seeds.
bool differs_from_main_checkout(const Workspace& workspace, const ChosenProblem& problem);

// A recorded dialogue need not get the tester's score, so what it gets now is noted for later probes.
void prepare_probes(const History& history, Store& store, const Problem& problem);

}  // namespace ahc
