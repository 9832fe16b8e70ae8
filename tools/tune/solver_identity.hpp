// What makes two solvers the same for a study. Studies are stored with these hashes, and named after them.
#pragma once

#include <string>

#include "store/records.hpp"

namespace ahc {

// Of the command, its program, and the files that it and `freeze` name.
std::string solver_fingerprint(const FrozenSolver& solver, const std::filesystem::path& workspace);

// Of the saved code that those files mention, and so on. An unrelated script may change during a study. Empty if there
// is none.
std::string modules_fingerprint(const FrozenSolver& solver);

}  // namespace ahc
