// The workers of several machines, fed through GNU parallel. Judging and storing stay here.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hosts/backlog.hpp"
#include "hosts/dispatch.hpp"
#include "hosts/fleet.hpp"

namespace ahc {

class HostPool final : public Pool {
 public:
  HostPool(const Problem& problem, const std::filesystem::path& workspace, const std::filesystem::path& work_parent,
           const FleetRequest& request)
      : fleet_(problem, workspace, work_parent, request) {}

  // Tasks that are running when the feed says to stop are dropped. Throws if no host can run those that are left.
  void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) override;
  int capacity() const override;

 private:
  class Collector;

  std::vector<std::size_t> hosts_to_try() const;
  void load(Dispatch& dispatch, const std::vector<std::size_t>& hosts, std::span<const Entrant> entrants,
            Backlog& backlog, const Feed& feed);
  void note_losses(const Dispatch& dispatch);

  Fleet fleet_;
  std::map<std::size_t, double> lost_at_;  // by host, in seconds
};

// `hosts` is what --hosts holds, and `jobs` is for a host that names none. With nothing to run, the pool is local.
PoolMaker pool_on_hosts(const std::string& hosts, std::optional<int> jobs);

}  // namespace ahc
