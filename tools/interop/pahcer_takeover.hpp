// Turns a pahcer project's steps into a contest's table: which step is the solver, which the scorer, and what builds
// each. Builds the tools on the way.
#pragma once

#include <filesystem>

#include "interop/pahcer_config.hpp"
#include "setup/contest_table.hpp"

namespace ahc {

// Precondition: the config's paths are relative to `workspace`. Throws InputError, with the step's line, for what
// has no equal here. Warns of steps that it leaves out.
NewContest take_over_pahcer(const PahcerConfig& pahcer, const KeyValues& settings,
                            const std::filesystem::path& workspace);

}  // namespace ahc
