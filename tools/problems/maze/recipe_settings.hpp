// The maze's `--set` values. Their defaults and ranges depend on the format.
#pragma once

#include <string>

#include "problems/maze/generator.hpp"
#include "support/vocabulary.hpp"

namespace ahc::maze {

// Throws InputError for an unknown key, a value out of range, or a setting that the format or style has no use for.
Recipe recipe_from(const KeyValues& given);

// Every value, so that two recipes have the same text only if they make the same mazes.
std::string to_string(const Recipe& recipe);

}  // namespace ahc::maze
