// Hosts in GNU parallel's notation: [@GROUP/][JOBS/][SSH COMMAND ][USER@]HOST[:PORT], or : for this machine.
#pragma once

#include <optional>
#include <vector>

#include "core/text.hpp"

namespace ahc {

struct Login {
  std::string name;  // as written, less the group and the jobs
  std::optional<int> jobs{};
  std::vector<std::string> ssh{};  // the words that come before the address
  std::string address{};

  bool is_this_machine() const { return name == ":"; }
};

// Logins between commas or on lines of their own; a line that starts with # is a comment. A repeated one counts once.
// A comma within a login is written \, or ,, as in parallel.
std::vector<Login> parse_logins(const Text& text);

// What --hosts holds: such a list, the name of a file with one, or .. for ~/.parallel/sshloginfile.
std::vector<Login> read_logins(const std::string& list);

}  // namespace ahc
