// Starts a script that drives a Python library. Any Python may be the one that has it: a virtual environment's, the
// system's, or conda-forge's.
#pragma once

#include <memory>

#include "support/process.hpp"

namespace ahc {

// The script's first line must be "ready", or else why it cannot run. If no Python on PATH is ready, nor `last_python`,
// this throws InputError with the advice and those reasons.
std::unique_ptr<Process> start_python_driver(const Command& script, const std::string& advice,
                                             const std::string& last_python, ErrorStream errors);

}  // namespace ahc
