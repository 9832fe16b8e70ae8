// A machine that has the payload, and has shown that it can run it.
#pragma once

#include "core/timer.hpp"
#include "hosts/login.hpp"
#include "remote/remote_pool.hpp"

namespace ahc {

struct Host {
  Login login;
  std::string payload;  // its copy
  int jobs = 1;
  double banned_until = 0;  // in seconds, after it was lost
  std::string complaints{};

  // Words that log in, and run the chunk that is on their standard input.
  std::vector<std::string> chunk_command(int threads) const;

  // Takes a line that a chunk printed, or "lost" after one has failed.
  std::optional<Reply> hear(const std::string& line);
  bool is_banned() const { return elapsed_seconds() < banned_until; }
};

// A step that fails throws with the host's own words.
Host prepare_host(const Login& login, const Payload& payload, const Rehearsal& rehearsal);

}  // namespace ahc
