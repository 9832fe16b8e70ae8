// All that another machine gets: our programs, the saved solvers, an interactive problem's tester, and the shared
// libraries that these load.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

class Payload {
 public:
  Payload(const PoolNeeds& needs, fs::path folder);

  const fs::path& folder() const { return folder_; }
  const std::string& hash() const { return hash_; }

  // One entrant for each program, so that a sweep is copied and tried once.
  const std::vector<Entrant>& programs() const { return programs_; }

  // Of an entrant that differs from the first ones only in its parameters and conditions.
  Job job_of(const Entrant& entrant) const;

 private:
  const Problem& problem_;
  fs::path folder_;
  std::string hash_;
  std::vector<Entrant> programs_;
  std::map<std::string, Command> starts_;  // by the hash of the snapshot
};

}  // namespace ahc
