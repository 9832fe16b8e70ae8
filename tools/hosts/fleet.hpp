// Makes the hosts ready: logs in, copies the solvers there, and shows that they run.
#pragma once

#include "batch/solver_runner.hpp"
#include "hosts/login.hpp"
#include "hosts/wire.hpp"

namespace ahc {

// A step that fails throws with the host's own words.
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

class Fleet {
 public:
  // Prepares all the hosts at once, and warns of each that it leaves out. Throws InputError if that is all of them.
  // `jobs` is for a host that names none. Without it, that is its cores.
  Fleet(const PoolNeeds& needs, const std::vector<Login>& logins, std::optional<int> jobs);

  const std::vector<Host>& hosts() const { return hosts_; }
  const fs::path& work_folder() const { return work_.path(); }

  // These entrants may differ from the first ones only in their parameters and conditions.
  std::vector<Job> jobs_on(const Host& host, std::span<const Entrant> entrants);

  // Before an attempt is recorded. Throws if it failed because the solver's copies lack a file.
  void check_copy(const Entrant& entrant, const Text& input, const std::function<bool()>& was_solved,
                  const Attempt& latest);

 private:
  void lay_out_payload(std::span<const Entrant> entrants);
  Host prepare(Host host, const PoolNeeds& needs, const std::string& payload_hash);
  SolverRunner& runner_here(const FrozenSolver& solver);
  Job job_here(const Entrant& entrant);
  Job job_there(const Entrant& entrant, const fs::path& root) const;

  const Problem& problem_;
  fs::path workspace_;
  WorkFolder work_;
  fs::path payload_ = work_.path() / "payload";  // all that is copied to a host
  std::vector<Entrant> cast_;                    // one for each program: a sweep is copied and rehearsed once
  std::map<std::string, SolverRunner> here_;     // by the hash of the snapshot
  std::set<std::string> checked_;                // likewise
  Worker worker_{work_.path()};
  std::mutex here_in_use_;
  std::vector<Host> hosts_;
};

}  // namespace ahc
