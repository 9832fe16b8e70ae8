// All that is copied to a host: our two programs, the frozen solvers, and an interactive problem's tester.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "batch/pool.hpp"
#include "problems/problem.hpp"

namespace ahc {

class Payload {
 public:
  // Lays it all out in `folder`.
  Payload(const Problem& problem, std::filesystem::path workspace, std::span<const Entrant> entrants,
          std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }

  // Names a copy on a host, which later batches with the same files find there.
  const std::string& hash() const { return hash_; }

  // The job that runs the entrant from the copy at `root`. Its files must be those of an entrant given above.
  Job job_for(const Entrant& entrant, const std::filesystem::path& root) const;

 private:
  const Problem& problem_;
  std::filesystem::path workspace_;
  std::filesystem::path folder_;
  std::map<std::string, std::string> solver_folders_;  // by the hash of the snapshot
  std::string hash_;
};

}  // namespace ahc
