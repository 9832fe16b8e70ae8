// Learns how a contest's generator is called, from its --help, its README and trial calls.
#pragma once

#include <optional>
#include <string>

#include "setup/contest_table.hpp"
#include "setup/official_tools.hpp"

namespace ahc {

// Enters the generator's command in `config`, for the settings that are there. If no call works, the usual one is
// entered, and the doubt is returned. Throws InputError if the generator needs other settings, such as a problem
// letter. Precondition: the tools have a gen.
std::optional<Doubt> learn_generator(const OfficialTools& official, ProblemConfig& config);

// The keys that --set is known to take.
std::vector<std::string> setting_names(const OfficialTools& official, const ProblemConfig& config);

}  // namespace ahc
