// Python trusts a cached module if its source has the same size and the same time, to the second.
#pragma once

#include "support/files.hpp"

namespace ahc {

// Removes the cached forms of `source` that Python would trust although the source was changed after they were made.
void forget_stale_bytecode(const fs::path& source);

}  // namespace ahc
