// The workers of this machine, one to a thread.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "batch/pool.hpp"
#include "problems/problem.hpp"
#include "snapshot/mirror.hpp"
#include "support/work_folder.hpp"

namespace ahc {

class LocalPool final : public Pool {
 public:
  LocalPool(const Problem& problem, std::filesystem::path workspace, const std::filesystem::path& work_parent,
            int jobs);

  void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) override;
  int capacity() const override { return jobs_; }

  // Lays out the entrant's snapshot, once, and gives the job that runs them.
  Job job_for(const Entrant& entrant);

 private:
  const Problem& problem_;
  std::filesystem::path workspace_;
  int jobs_;
  WorkFolder work_;
  std::map<std::string, Mirror> mirrors_;  // by the hash of the snapshot
  std::deque<Worker> workers_;
};

std::unique_ptr<Pool> make_local_pool(const PoolNeeds& needs);

}  // namespace ahc
