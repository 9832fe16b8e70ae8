// How a main file is built and run: a new contest's as on the judge, and that of --main as the problem's own solver.
#pragma once

#include "build/judge.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

// The first of main.cpp, a Cargo project's src/main.rs or src/bin/a.rs, main.rs and main.py that is in the folder.
std::optional<fs::path> usual_main_in(const fs::path& folder);

// Sets `build` and `solver` from `main`. It is built as on the judge, by default beside its source.
void add_solver_commands(ProblemConfig& config, const fs::path& workspace, const Judge& judge, fs::path program = {});

// The problem's table with this file, or this folder's main file, in place of its own. Its program lies apart.
ProblemConfig config_with_main(const Workspace& workspace, const ChosenProblem& problem, const fs::path& given);

}  // namespace ahc
