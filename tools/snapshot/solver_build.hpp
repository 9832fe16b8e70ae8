// Runs a solver's build command, unless the compiler's own list of what it read shows that nothing has changed.
#pragma once

#include <filesystem>
#include <string>

#include "support/vocabulary.hpp"

namespace ahc {

// A build command finds the library's headers through this variable, so ahc.toml holds no path of an install.
inline constexpr const char* kLibraryVariable = "AHC_LIBRARY";
KeyValues build_environment();

// Where a build command may have the compiler list the files that it read. One that does not is run every time.
inline constexpr const char* kDepfileVariable = "AHC_DEPFILE";

// The command's output goes to standard error, and what it was built from into the folder `stamps`. Throws if it fails.
void bring_solver_up_to_date(const std::string& command, const std::filesystem::path& workspace,
                             const std::filesystem::path& stamps);

}  // namespace ahc
