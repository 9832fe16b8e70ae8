// A launched program and everything that it starts: their usage, and their end.
// Only unreaped children and their groups are ever signalled, so a reused process id cannot be hit.
#pragma once

#include "worker/job.hpp"

namespace ahc {

// Makes this process a subreaper, so that no descendant can get away.
void adopt_orphans();

struct StandardStreams {
  int input;
  int output;
  int errors;
};

// A worker has one family at a time: every child that it has belongs to that one, apart from an interactive
// tester's process groups. Those are guests: never counted, and spared until the very end.
class ProcessFamily {
 public:
  ProcessFamily() = default;
  ~ProcessFamily();
  ProcessFamily(const ProcessFamily&) = delete;
  ProcessFamily& operator=(const ProcessFamily&) = delete;

  // These throw std::system_error if the program cannot be started.
  void start(const Command& command, const Limits& limits, const StandardStreams& streams);
  void start_tester(const Command& command, const StandardStreams& streams);
  void add_guest_group(pid_t group) { guest_groups_.push_back(group); }

  // Also reaps the orphans that have ended. The leader stays unreaped, which reserves its group's id.
  bool leader_has_ended();

  // As wait() gives it, once the tester has ended.
  std::optional<int> tester_status();

  void send_to_all(int signal) const;  // the solver and the tester
  bool has_clock_library() const;      // in all the solver's processes

  void sample_memory();
  std::int64_t tester_resident_kib() const;

  // Whether the solver does nothing but wait for bytes from this pipe.
  bool is_waiting_to_read(int pipe);

  // Kills and reaps all that is left but the guests. After this, the usage is final.
  // Returns the leader's status, as wait() gives it.
  int kill_solver();

  double cpu_ms() const { return cpu_ms_; }
  std::int64_t peak_kib() const { return peak_kib_; }

 private:
  bool is_guest(pid_t child) const;
  void kill_group(pid_t leader);
  void kill_children(bool spare_guests);
  void reap(pid_t child, int options = 0);

  pid_t leader_ = 0;  // 0 once reaped
  int leader_status_ = 0;
  pid_t tester_ = 0;  // 0 once reaped
  std::optional<int> tester_status_;
  std::vector<pid_t> guest_groups_;
  double cpu_ms_ = 0;
  std::int64_t peak_kib_ = 0;
};

}  // namespace ahc
