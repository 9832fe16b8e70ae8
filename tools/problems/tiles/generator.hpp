// The official AHC002 generator: at the contest's size, its files byte for byte.
#pragma once

#include <cstdint>

#include "tiles/input.hpp"

namespace ahc::tiles {

Input generate_input(std::uint64_t seed, int size = kContestSize);

}  // namespace ahc::tiles
