// A machine that has the payload, and has shown that it can run it.
#pragma once

#include "hosts/login.hpp"
#include "remote/remote_pool.hpp"
#include "support/cores.hpp"

namespace ahc {

struct Host {
  Login login;
  std::string payload;  // its copy
  int jobs = 1;

  // Words that log in, and run the chunk that is on their standard input.
  std::vector<std::string> chunk_command(int threads) const;
  std::optional<Reply> reply_in(const std::string& line) const;
};

// A step that fails throws with the host's own words.
Host prepare_host(const Login& login, const Payload& payload, const Rehearsal& rehearsal);

}  // namespace ahc
