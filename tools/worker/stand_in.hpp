// The program that a tester starts, believing it to be the solver. It hands its standard input and output to the
// worker over a socket, and waits. So the real solver is the worker's child and not the tester's, yet talks to the
// tester directly, at no cost per message.
#pragma once

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace ahc {

// The worker's side of one stand-in.
struct StandIn {
  Descriptor connection;  // readable once the stand-in is killed; closing it lets the stand-in exit with status 0
  Descriptor input;       // for the solver
  Descriptor output;
  pid_t group = 0;
};

// The tester's folder, with a link to the worker's program and a socket at which to wait for a stand-in.
// It serves one case after another.
class StandInListener {
 public:
  explicit StandInListener(const std::string& worker_program);

  // Forgets what the last tester left. `recording_folder` is empty for no recording.
  void prepare(const std::string& recording_folder);

  const std::filesystem::path& folder() const { return folder_.path(); }

  // What the tester should start.
  const std::string& program() const { return program_; }

  int descriptor() const { return socket_.number(); }

  // Never waits for one to come.
  std::optional<StandIn> accept();

 private:
  ScratchFolder folder_;  // under TMPDIR, since a Windows drive in WSL cannot hold a socket
  std::string program_;
  Descriptor socket_;
};

bool is_readable(const Descriptor& descriptor);

// The worker's main() asks this of its own name, and if so does nothing else.
bool is_stand_in(const std::filesystem::path& program);
int run_stand_in(const std::filesystem::path& program);

}  // namespace ahc
