// Every property, under the name of its folder of samples in corpus/.
#pragma once

#include <array>
#include <string_view>

#include "fuzz/commands_property.hpp"
#include "fuzz/config_property.hpp"
#include "fuzz/imports_property.hpp"
#include "fuzz/maze_property.hpp"
#include "fuzz/options_property.hpp"
#include "fuzz/outputs_property.hpp"
#include "fuzz/source_property.hpp"
#include "fuzz/standings_property.hpp"
#include "fuzz/tiles_property.hpp"

namespace ahc::fuzz {

struct Harness {
  std::string_view name;
  bool (*check)(std::string_view bytes);  // returns whether the bytes were read, and throws if a law is broken
};

inline constexpr std::array kHarnesses{
    Harness{"commands", check_commands}, Harness{"config", check_config},       Harness{"imports", check_imports},
    Harness{"maze", check_maze},         Harness{"options", check_options},     Harness{"outputs", check_outputs},
    Harness{"source", check_source},     Harness{"standings", check_standings}, Harness{"tiles", check_tiles},
};

}  // namespace ahc::fuzz
