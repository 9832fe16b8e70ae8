// Writes a contest's table into ahc.toml, with a comment on each key, and keeps what the file held as it was.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/config.hpp"

namespace ahc {

inline constexpr std::string_view kDoubtMark = "CHECK: ";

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

// A time limit that is not given is written as an assumed one.
std::string contest_table(const NewContest& contest);

// Throws InputError, and leaves the file alone, if the result would not be a valid ahc.toml.
void add_contest_to_config(const NewContest& contest, const std::filesystem::path& workspace);

}  // namespace ahc
