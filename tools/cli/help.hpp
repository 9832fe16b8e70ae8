// The help texts.
#pragma once

#include <string>

#include "cli/subcommand.hpp"

namespace ahc::cli {

std::string overview_help();
std::string usage_line(const Subcommand& subcommand);
std::string help_for(const Subcommand& subcommand);

}  // namespace ahc::cli
