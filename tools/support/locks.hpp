// Locks between commands, made so that one that is stopped with Ctrl-Z holds up no other.
#pragma once

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace ahc {

// These locks end with the process, or when it closes any descriptor of that file.
bool try_lock_byte(const Descriptor& file, off_t byte, bool is_shared = false);

// Another process that has such a lock. Its id is 0 if it is in another container.
std::optional<pid_t> holder_of_byte(const Descriptor& file, off_t byte);

bool is_stopped(pid_t process);
bool is_ancestor(pid_t process);

// Waits for the others, but not for one that is stopped, or that started this command and so waits for it.
Descriptor lock_for_building(const fs::path& file);

// While one lives, Ctrl-Z takes effect later. For short work under a lock that others must respect, such as SQLite's.
class DeferredStop : boost::noncopyable {
 public:
  DeferredStop();
  ~DeferredStop();
};

}  // namespace ahc
