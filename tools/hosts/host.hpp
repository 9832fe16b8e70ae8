// One host: logging in, copying files there, and trying them out. A step that fails throws with the host's own words.
#pragma once

#include <string>
#include <vector>

#include "hosts/login.hpp"
#include "hosts/wire.hpp"
#include "support/files.hpp"

namespace ahc {

struct Host {
  Login login;
  int jobs = 0;         // 0 stands for its cores, until it has rehearsed
  fs::path programs{};  // the folder with our two programs
  fs::path seats{};

  // Checks for rsync, and copies the folder `payload`, unless a copy with that hash is there.
  void install(const fs::path& payload, const std::string& hash);

  // Runs each job on the input.
  std::vector<Attempt> rehearse(const std::vector<Job>& entrants_jobs, const std::string& input);

  // Words that log in and run the chunk that is on their standard input.
  std::vector<std::string> chunk_command() const;

  // What comes before the cases in each chunk: the program to start, and its briefing.
  std::string chunk_opening(std::size_t number, std::vector<Job> entrants_jobs) const;
};

// The last few lines of what a program said, as one.
std::string last_words(const std::string& output);

}  // namespace ahc
