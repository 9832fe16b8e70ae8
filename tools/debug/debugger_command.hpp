// How to run a stored case again under gdb.
#pragma once

#include <string>

#include "workspace/workspace.hpp"

namespace ahc {

// Lays out the frozen solver and the input, and gives a command that stops in the debugger when the solver fails.
std::string debugger_command(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry);

}  // namespace ahc
