// What travels to another machine and back, each as a line of JSON. Inputs and outputs are written in hexadecimal,
// since they need not be UTF-8.
#pragma once

#include "worker/worker.hpp"

namespace ahc {

inline constexpr const char* kChunkProgram = "ahc-chunk";

// In a job, it stands for the folder in which that machine has the payload.
inline constexpr const char* kPayloadFolder = "/@ahc-payload@";

struct SentCase {
  std::size_t number = 0;
  std::string input{};
  std::vector<Job> jobs{};
};

using Chunk = std::vector<SentCase>;

// A whole case, so that solvers are compared on one machine, whatever is retried.
struct Reply {
  std::size_t case_number = 0;
  std::vector<Attempt> attempts{};  // by job
  int cores = 0;                    // of that machine
};

std::string to_line(const Chunk& chunk);
std::string to_line(const Reply& reply);

Chunk read_chunk(const std::string& line);

// Nothing for any other line: a login's greeting, or a reply that was cut off.
std::optional<Reply> read_reply(const std::string& line, const std::string& host);

// In a way that may be the machine's fault: not by a limit, nor by an answer that is merely wrong.
inline bool has_broken(const Attempt& attempt) {
  const Outcome& outcome = attempt.outcome;
  return outcome.is_crash() || (outcome.tester.ended_first && outcome.tester.status != 0) ||
         (outcome.is_clean_exit() && attempt.answer.empty()) ||
         attempt.errors.find("cannot be preloaded") != std::string::npos;  // the clock's library
}

}  // namespace ahc
