// Learns how a contest's tools are called, from trial calls and from what they tell of themselves.
#pragma once

#include <optional>
#include <string>

#include "setup/init.hpp"
#include "setup/official_tools.hpp"

namespace ahc {

// Enters the command of `gen`, for the settings that are there. If no call works, the usual one is entered, and the
// doubt is returned. Throws InputError if the generator needs other settings, such as a problem letter.
std::optional<Doubt> learn_generator(const OfficialTools& official, ProblemConfig& config);

// Names the numbers on the first line of the inputs, unless they have names. Returns one input, to try the judges on.
// Throws InputError if there is none.
std::string learn_features(const OfficialTools& official, ProblemConfig& config);

// Enters the tester if it starts a solver, and then calls learn_scorer().
void learn_judges(const OfficialTools& official, const std::string& input, NewContest& contest);

// Enters the scorer, the visualizer and the score's pattern, to go with the contest's tester if it has one.
void learn_scorer(const OfficialTools& official, const std::string& input, NewContest& contest);

}  // namespace ahc
