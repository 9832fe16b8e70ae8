// Adds a contest to a workspace: `ahc init`.
#pragma once

#include "workspace/main_file.hpp"

namespace ahc {

inline constexpr std::string_view kDoubtMark = "CHECK: ";

enum class Starter : std::uint8_t { kAnneal, kBeam, kStrategies };
inline constexpr EnumNames<Starter, 3> kStarterNames{"starter", {"anneal", "beam", "strategies"}};

// A line of the table that could not be worked out. It is written with a mark and this text.
struct Doubt {
  std::string key;
  std::string text;
  std::string guess{};  // written as a comment, if the key has no value
  bool stops_runs = true;
};

struct NewContest {
  std::string name;
  ProblemConfig config{};
  std::optional<int> jobs{};  // taken only by a new file
  std::vector<Doubt> doubts{};

  bool can_run() const { return std::ranges::none_of(doubts, &Doubt::stops_runs); }
};

// With pahcer, what is not set is as in its config.
struct InitRequest {
  fs::path source;  // the tools' folder or zip file, or pahcer's config
  std::optional<std::string> name{};
  std::optional<Objective> objective{};
  std::optional<double> time_limit{};
  KeyValues settings{};
  std::optional<std::string> web_visualizer{};
};

// Returns false if the table has a marked line that must be corrected before any run.
bool init_from_tools(const Workspace& workspace, const InitRequest& request, std::optional<Starter> starter);

// Throws InputError if the name is taken or cannot be a problem's.
void check_new_name(const Workspace& workspace, const std::string& name);

// Gives the contest the commands that build its main file, and writes its table.
void add_contest(const Workspace& workspace, NewContest contest, std::optional<Starter> starter);

}  // namespace ahc
