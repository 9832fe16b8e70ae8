// Finds names for the numbers on the first line of a contest's inputs.
#pragma once

#include <string>
#include <vector>

#include "setup/official_tools.hpp"

namespace ahc {

// The first few inputs of the generator, or of the folder. Throws InputError if there are none.
std::vector<std::string> sample_inputs(const ProblemConfig& config, const fs::path& workspace);

// A number is named after its column in the table of `gen -v`, or after the setting that fixes it. Any other is named
// by its place: x1, x2 and so on.
std::vector<std::string> name_features(const OfficialTools& official, const ProblemConfig& config,
                                       const std::vector<std::string>& samples);

}  // namespace ahc
