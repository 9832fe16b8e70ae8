// What travels to a host and back, each as a line of JSON. A chunk is a briefing and then cases; each task in them is
// answered by a reply. Inputs and outputs are written in hexadecimal, since they need not be UTF-8.
#pragma once

#include "worker/worker.hpp"

namespace ahc {

inline constexpr const char* kChunkProgram = "ahc-chunk";

// The same for all the chunks that one host gets.
struct Briefing {
  std::size_t host = 0;
  int seats = 0;  // how many solvers may run at once, over all its chunks; 0 for one on each core
  std::string seats_folder{};
  std::string worker{};
  std::vector<Job> jobs{};  // by entrant
};

struct SentCase {
  std::size_t number = 0;
  std::vector<std::size_t> entrants{};  // one for each task
  std::string input{};
  std::vector<KeyValues> variables{};  // likewise
};

struct Reply {
  std::size_t host = 0;
  std::size_t case_number = 0;
  std::size_t task = 0;  // of that case
  Attempt attempt{};
  int seats = 0;  // that the host has
};

std::string to_line(const Briefing& briefing);
std::string to_line(const SentCase& sent);
std::string to_line(const Reply& reply);

Briefing read_briefing(const std::string& line);
SentCase read_sent_case(const std::string& line);

// Nothing for any other line: a login's greeting, or a reply that was cut off.
std::optional<Reply> read_reply(const std::string& line);

}  // namespace ahc
