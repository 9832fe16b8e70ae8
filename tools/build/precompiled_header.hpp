// Precompiles the includes that a solver's source begins with, and keeps the result in the user's cache folder.
//
// It is named after the first of them, as NAME.gch, in a folder that goes first on the include path. GCC then uses it
// in place of that include if it is valid for the call, and else reads the real headers. The other includes are then
// no-ops, since system headers and the library's are read only once.
#pragma once

#include "store/snapshot.hpp"
#include "support/files.hpp"

namespace ahc {

// The folder for this call, made if need be. Nothing if the call cannot use one, or none can be made.
std::optional<fs::path> precompiled_folder_for(const CompilerCall& call);

// What a compiler that ran in `folder` read, apart from the files of the cache.
std::vector<fs::path> files_in_depfile(std::string_view depfile, const fs::path& folder);

}  // namespace ahc
