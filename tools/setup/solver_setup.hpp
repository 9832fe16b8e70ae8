// Gives a new contest its solver: the source file that is there, or a starter on the search library.
#pragma once

#include "workspace/main_file.hpp"

namespace ahc {

// The usual main file that is there, or else main.cpp. If another contest has that one, it is NAME.cpp.
std::string main_file_for(const std::string& contest, const Config& existing, const fs::path& workspace);

enum class Starter : std::uint8_t { kAnneal, kBeam, kStrategies };
inline constexpr EnumNames<Starter, 3> kStarterNames{"starter", {"anneal", "beam", "strategies"}};

// The text of a starter that fits the contest: batch or interactive, and with its time limit.
std::string starter_for(const ProblemConfig& config, Starter starter);

}  // namespace ahc
