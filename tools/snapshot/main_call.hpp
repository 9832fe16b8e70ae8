// Of all that a build compiled, the part that is the solver.
#pragma once

#include <optional>
#include <vector>

#include "snapshot/build_record.hpp"

namespace ahc {

// A program that is linked from object files comes out as one call with all their sources. The first choice is one
// of `programs`, the second is one made from `main`. Those paths are absolute.
std::optional<Compilation> solver_compilation(const std::vector<Compilation>& all,
                                              const std::vector<fs::path>& programs, const fs::path& main);

}  // namespace ahc
