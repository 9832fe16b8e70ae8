// A run's particulars in words.
#pragma once

#include <string>
#include <string_view>

#include "store/records.hpp"

namespace ahc::cli {

// 2026-01-02 03:04, in local time.
std::string created_text(const Run& run);

// " --OPTION KEY=VALUE" for each.
std::string assignments_text(std::string_view option, const KeyValues& values);

// The solver as it would be typed, or where an imported run came from.
std::string solver_text(const Run& run);

// The options that repeat one case.
std::string conditions_text(const Conditions& conditions);

}  // namespace ahc::cli
