// Where a user's file goes when ahc needs its name: results/replaced/.
#pragma once

#include "support/files.hpp"

namespace ahc {

// Moves it there unchanged, and says where. The files of one command share a folder, and those that come from one
// folder share the message.
void move_out_of_the_way(const fs::path& file, const fs::path& results);

}  // namespace ahc
