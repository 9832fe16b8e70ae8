// What a worker is told in order to run a solver.
#pragma once

#include "problems/problem.hpp"
#include "store/records.hpp"
#include "worker/job.hpp"

namespace ahc {

// The AHC_* settings: the only way in which any solver is told anything.
KeyValues solver_environment(const SolverSpec& solver, const Conditions& conditions, const Problem& problem);

// All of a job but its files.
Job solver_job(Command start, const SolverSpec& solver, const Conditions& conditions, const Problem& problem);

// Removes solver settings from this process's environment, where they would change runs without being recorded.
void forget_inherited_settings();

}  // namespace ahc
