// The turns that one user's commands take on this machine's cores. docs/sharing.md has the rules.
// There is no daemon: each process has a row in a table that all of them map into memory.
#pragma once

#include <boost/core/noncopyable.hpp>
#include <cstdint>
#include <functional>
#include <string>

namespace ahc {

enum class Turn : std::uint8_t {
  kFair,
  kFirst,   // someone is watching it
  kAtOnce,  // it never waits
};

// kAtOnce for more jobs than cores.
Turn turn_for_jobs(std::size_t jobs);

// Gets the commands that have cores, or nothing once there are none, and whether this one is blocked by them.
using WaitListener = std::function<void(const std::string& others, bool is_waiting)>;

// Call it before the first lease. Other commands show `name` while they wait.
void introduce_command(std::string name, WaitListener listener = {});

// A core, for as long as this lives. Its thread must not wait for another lease meanwhile.
class CoreLease : boost::noncopyable {
 public:
  // It stops waiting, without a core, once `is_wanted` returns false.
  explicit CoreLease(Turn turn = Turn::kFair, const std::function<bool()>& is_wanted = {});
  ~CoreLease();

  // For work that can spread: takes the cores that nobody wants now. Returns how many it has.
  int add_free_cores();

 private:
  int counted_ = 0;
  bool is_borrowed_ = false;
};

}  // namespace ahc
