// Writes a contest's table into ahc.toml, with a comment on each key, and keeps what the file held as it was.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "config/config.hpp"

namespace ahc {

struct NewContest {
  std::string name;
  ProblemConfig config{};
  std::optional<int> jobs{};  // taken only by a new file
};

// A time limit that is not given is written as an assumed one.
std::string contest_table(const NewContest& contest);

// Throws InputError, and leaves the file alone, if the result would not be a valid ahc.toml.
void add_contest_to_config(const NewContest& contest, const std::filesystem::path& workspace);

}  // namespace ahc
