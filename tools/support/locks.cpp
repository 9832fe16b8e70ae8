#include "support/locks.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <mutex>
#include <sstream>
#include <thread>

#include "support/process.hpp"

namespace ahc {
namespace {

struct flock lock_on_byte(off_t byte, short type) {
  struct flock lock{};
  lock.l_type = type;
  lock.l_start = byte;
  lock.l_len = 1;
  return lock;
}

// The first letter of its state, and its parent. Zeros if there is no such process.
std::pair<char, pid_t> state_and_parent_of(pid_t process) {
  std::string line;
#ifdef __linux__
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line, '\0');
#else
  line = capture({{"ps", "-o", "stat=", "-o", "ppid=", "-p", std::to_string(process)}}).output;
#endif
  std::string state;
  pid_t parent = 0;
  std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
  return {state[0], parent};
}

std::atomic<int> stop_deferrals = 0;
std::atomic<bool> is_stop_due = false;

void stop_if_due() {
  if (stop_deferrals == 0 && is_stop_due.exchange(false)) std::raise(SIGSTOP);
}

void note_job_signal(int signal) {
  is_stop_due = signal == SIGTSTP;
  stop_if_due();
}

}  // namespace

bool try_lock_byte(const Descriptor& file, off_t byte, bool is_shared) {
  struct flock lock = lock_on_byte(byte, is_shared ? F_RDLCK : F_WRLCK);
  return fcntl(file.number(), F_SETLK, &lock) == 0;
}

std::optional<pid_t> holder_of_byte(const Descriptor& file, off_t byte) {
  struct flock lock = lock_on_byte(byte, F_WRLCK);
  if (fcntl(file.number(), F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK) return std::nullopt;
  return lock.l_pid;
}

bool is_stopped(pid_t process) { return state_and_parent_of(process).first == 'T'; }

bool is_ancestor(pid_t process) {
  pid_t above = getppid();
  while (above > 0 && above != process) above = state_and_parent_of(above).second;
  return above > 0;
}

// Those who pass a holder take turns on the next byte.
Descriptor lock_for_building(const fs::path& file) {
  fs::create_directories(file.parent_path());
  Descriptor lock = Descriptor::open(file, O_RDWR | O_CREAT);
  for (off_t byte = 0; !try_lock_byte(lock, byte);) {
    if (errno != EAGAIN && errno != EACCES) throw_system_error("cannot lock " + file.native());
    if (const auto holder = holder_of_byte(lock, byte); holder && (is_stopped(*holder) || is_ancestor(*holder))) ++byte;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

DeferredStop::DeferredStop() {
  static std::once_flag has_handlers;
  std::call_once(has_handlers, [] {
    for (const int signal : {SIGTSTP, SIGCONT}) std::signal(signal, note_job_signal);
  });
  ++stop_deferrals;
}

DeferredStop::~DeferredStop() {
  --stop_deferrals;
  stop_if_due();
}

}  // namespace ahc
