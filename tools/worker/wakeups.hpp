// Lets the worker sleep until a child ends, a pipe has bytes, or it is told to stop.
#pragma once

#include <poll.h>

#include <cerrno>
#include <csignal>

#include "worker/output_pipes.hpp"

namespace ahc {

// Takes over the process's signal handlers, so there is at most one.
class Wakeups {
 public:
  Wakeups() {
    signals_.reader.set_nonblocking();
    signals_.writer.set_nonblocking();
    wakeup_descriptor = signals_.writer.number();
    struct sigaction action{};
    action.sa_handler = wake_on_signal;
    action.sa_flags = SA_RESTART | SA_NOCLDSTOP;
    for (const int caught : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) sigaction(caught, &action, nullptr);
    for (const int ignored : {SIGPIPE, SIGXFSZ}) signal(ignored, SIG_IGN);
  }

  // Throws if the worker must stop. A pipe that trickles is left to fill for a moment: waking for each line of it
  // would take time from the programs.
  void sleep(std::initializer_list<int> readable, std::initializer_list<const OutputPipe*> pipes, double most_seconds) {
    constexpr double kFillingSeconds = 0.001;
    std::vector<pollfd> watched{{STDIN_FILENO, POLLHUP, 0}, {signals_.reader.number(), POLLIN, 0}};
    for (const int descriptor : readable) watched.push_back({descriptor, POLLIN, 0});
    for (const OutputPipe* pipe : pipes) {
      if (pipe->is_trickling()) {
        most_seconds = std::min(most_seconds, kFillingSeconds);
      } else {
        watched.push_back({pipe->our_end(), POLLIN, 0});
      }
    }
    poll(watched.data(), watched.size(), static_cast<int>(std::ceil(std::max(0.0, most_seconds) * 1e3)));
    input_closed_ |= (watched[0].revents & POLLHUP) != 0;
    std::array<char, 256> wakeups{};
    while (watched[1].revents != 0 && read(signals_.reader.number(), wakeups.data(), wakeups.size()) > 0) {
    }
    if (must_stop()) throw std::runtime_error("the worker was told to stop");
  }

  // After a signal to end, or when standard input closes in mid-case: whoever wanted the outcome has gone.
  bool must_stop() const { return told_to_stop != 0 || input_closed_; }

 private:
  static void wake_on_signal(int signal) {
    const int saved_errno = errno;
    if (signal != SIGCHLD) told_to_stop = 1;
    write_all(wakeup_descriptor, "!");
    errno = saved_errno;
  }

  static inline volatile std::sig_atomic_t wakeup_descriptor = -1;
  static inline volatile std::sig_atomic_t told_to_stop = 0;
  Pipe signals_;
  bool input_closed_ = false;
};

}  // namespace ahc
