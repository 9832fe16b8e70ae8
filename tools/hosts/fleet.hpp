// The hosts that have been shown to run the solvers.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hosts/host.hpp"
#include "snapshot/solver_site.hpp"
#include "support/work_folder.hpp"

namespace ahc {

struct FleetRequest {
  std::vector<Login> logins;
  std::optional<int> jobs;  // for a host that names none; without it, its cores
  int local_jobs;
  std::span<const Entrant> entrants;  // later ones may differ from these in their parameters and conditions
  std::string sample_input;
};

class Fleet {
 public:
  // Prepares all the hosts at once, and warns of each that it leaves out. Throws InputError if that is all of them.
  Fleet(const Problem& problem, const std::filesystem::path& workspace, const std::filesystem::path& work_parent,
        const FleetRequest& request);

  const std::vector<Host>& hosts() const { return hosts_; }
  const std::filesystem::path& work_folder() const { return work_.path(); }

  std::vector<Job> jobs_on(const Host& host, std::span<const Entrant> entrants);

 private:
  Host prepare(const Login& login, const FleetRequest& request, const std::vector<Entrant>& cast);
  void check_rehearsal(const Entrant& entrant, const Attempt& there, const std::string& input);
  Job job_here(const Entrant& entrant);

  const Problem& problem_;
  std::filesystem::path workspace_;
  WorkFolder work_;
  std::map<std::string, SolverSite> here_;  // by the hash of the snapshot
  std::mutex here_in_use_;
  Payload payload_;
  std::vector<Host> hosts_;
};

}  // namespace ahc
