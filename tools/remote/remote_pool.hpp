// Runs cases on other machines. An engine decides where each chunk goes. Judging and storing stay here.
#pragma once

#include "remote/backlog.hpp"
#include "remote/payload.hpp"

namespace ahc {

struct ChunkFiles {
  std::vector<std::string> paths{};
  double longest_seconds = 0;  // that one of them may take on one core
};

// GNU parallel, or Lithops.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Lanes lanes() const = 0;
  virtual void start(const ChunkFiles& chunks) = 0;

  // Nothing once no more will come. One thread calls it at a time, while any other may call stop().
  virtual std::optional<Reply> next_reply() = 0;
  virtual void stop() = 0;

  // Why the last chunks brought no reply.
  virtual std::string failure() const = 0;
};

// Tries each solver for a moment, before any money or time is spent on it.
struct Rehearsal {
  ChunkFiles chunk;
  std::function<void(const Reply&)> check;  // throws if a solver fails there, but not here
};

// Throws InputError if no machine passes the rehearsal.
using EngineMaker = std::function<std::unique_ptr<Engine>(const PoolNeeds&, const Payload&, const Rehearsal&)>;

PoolMaker remote_pool(const EngineMaker& make_engine);

// In real time on this machine.
inline double longest_seconds_of(const Limits& limits) {
  return (limits.seconds * kTimeGrace + limits.allowance) * limits.speed;
}

}  // namespace ahc
