// Notices a change of a contest's tools by its outcome. A fingerprint misses a data file, a module with a computed
// name, and a source that `tool_sources` does not list.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

// Scores a few answers of the best run again, and generates one of its inputs again. If a score differs, `problem` gets
// a new fingerprint from now on. If the input differs, the stored inputs of all seeds are no longer used.
void probe_tools(const Workspace& workspace, Store& store, ChosenProblem& problem);

// A recorded dialogue need not get the tester's score, so what it gets now is noted for later probes.
void prepare_probes(const Workspace& workspace, Store& store, const ChosenProblem& problem);

}  // namespace ahc
