// Learns how a contest's tools behave by trying them, since that differs from one contest to the next.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "config/config.hpp"

namespace ahc {

// The input of seed 0. Throws InputError if the generator does not work.
std::string first_input(const ContestTools& tools, const std::filesystem::path& workspace);

// `tester {solver}`, or `tester {input} {solver}`: whichever starts a solver.
std::string probe_tester_command(const std::string& program, const std::string& input,
                                 const std::filesystem::path& workspace);

// Names for the numbers on an input's first line, from the table that `gen -v` prints. None if it prints none.
std::vector<std::string> probe_feature_names(const std::string& generator, const std::filesystem::path& workspace);

}  // namespace ahc
