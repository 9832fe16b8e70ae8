// Gives a new contest its solver: the source file that is there, or a starter on the search library.
#pragma once

#include "build/judge.hpp"

namespace ahc {

// The first of main.cpp, a Cargo project's src/main.rs or src/bin/a.rs, main.rs and main.py that is there, or else
// main.cpp. If another contest has that one, it is NAME.cpp.
std::string main_file_for(const std::string& contest, const Config& existing, const fs::path& workspace);

// Sets `build` and `solver` from `main`. It is built as on the judge.
void add_solver_commands(ProblemConfig& config, const fs::path& workspace, const Judge& judge);

enum class Starter : std::uint8_t { kAnneal, kBeam, kStrategies };
inline constexpr EnumNames<Starter, 3> kStarterNames{"starter", {"anneal", "beam", "strategies"}};

// The text of a starter that fits the contest: batch or interactive, and with its time limit.
std::string starter_for(const ProblemConfig& config, Starter starter);

}  // namespace ahc
