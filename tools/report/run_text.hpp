// A run's particulars, and one case's result, in words.
#pragma once

#include "store/records.hpp"
#include "support/terminal.hpp"

namespace ahc {

// 2026-01-02 03:04, in local time.
std::string created_text(const Run& run);

// " --OPTION KEY=VALUE" for each.
std::string assignments_text(std::string_view option, const KeyValues& values);

// The solver as it would be typed, or where an imported run came from.
std::string solver_text(const Run& run);

// The options that repeat one case.
std::string conditions_text(const Conditions& conditions);

// Lines with its name, comment, solver and limits.
std::string particulars_text(const Run& run);

// AC  Score = 67593  1.950 s (CPU 1.948 s)  7.2 MiB, after a line with the message if there is one.
std::string verdict_lines(const Result& result, Stream stream);

}  // namespace ahc
