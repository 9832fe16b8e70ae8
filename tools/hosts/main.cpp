// ahc-chunk: what runs on a host. It reads a chunk (see wire.hpp), gives its tasks to ordinary workers, and prints each
// reply as it comes. It launches no solver itself, since it holds their inputs and would add to their peak memory.
//
// A host has its next chunk at hand before the last is over, so that no core waits for a login. The chunks share the
// cores through seats, which are locked files. A lock ends with its process, however that ends.
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <future>
#include <iostream>
#include <mutex>
#include <thread>

#include "hosts/wire.hpp"
#include "support/core_sharing.hpp"
#include "support/cores.hpp"

namespace ahc {
namespace {

class ChunkRun {
 public:
  explicit ChunkRun(std::istream& chunk) {
    std::string line;
    std::getline(chunk, line);
    briefing_ = read_briefing(line);
    if (briefing_.seats == 0) briefing_.seats = physical_cores();
    while (std::getline(chunk, line)) {
      const SentCase& sent = cases_.emplace_back(read_sent_case(line));
      for (std::size_t task = 0; task < sent.entrants.size(); ++task) tasks_.emplace_back(cases_.size() - 1, task);
    }
  }

  // A task that the machine failed gets no reply, and makes the chunk fail, so that another host is given it.
  int run() {
    for (std::future<void>& seat : take_seats()) seat.get();
    if (fault_.empty()) return kExitDone;
    std::cerr << fault_ << '\n';
    return kExitFailed;
  }

 private:
  fs::path seat_path(const std::string& name) const { return fs::path(briefing_.seats_folder) / name; }

  // Only one chunk at a time looks for free seats, until all its tasks have begun.
  std::vector<std::future<void>> take_seats() {
    constexpr std::chrono::milliseconds kBetweenLooks(10);
    fs::create_directories(briefing_.seats_folder);
    const Descriptor turn = Descriptor::open(seat_path("turn"), O_CREAT | O_RDWR);
    if (flock(turn.number(), LOCK_EX) != 0) throw_system_error("cannot lock a file in " + briefing_.seats_folder);
    std::vector<std::future<void>> taken;
    while (has_waiting_tasks()) {
      for (int number = 0; number < briefing_.seats && has_waiting_tasks(); ++number) {
        const std::string name = std::to_string(number);
        Descriptor seat = Descriptor::open(seat_path(name + ".lock"), O_CREAT | O_RDWR);
        if (flock(seat.number(), LOCK_EX | LOCK_NB) != 0) continue;
        taken.push_back(std::async(std::launch::async, &ChunkRun::serve, this, std::move(seat), seat_path(name)));
      }
      std::this_thread::sleep_for(kBetweenLooks);
    }
    return taken;
  }

  bool has_waiting_tasks() const { return next_ < tasks_.size(); }

  void serve(Descriptor /*seat*/, const fs::path& scratch) {  // NOLINT(performance-*): it holds the lock till it ends
    try {
      fs::remove_all(scratch);  // what a killed chunk left
      Worker worker(scratch, briefing_.worker);
      for (std::size_t index = next_++; index < tasks_.size(); index = next_++) {
        const auto [case_index, task] = tasks_[index];
        const SentCase& sent = cases_[case_index];
        Job job = briefing_.jobs.at(sent.entrants[task]);
        override_variables(job.solver.environment, sent.variables.at(task));
        const CoreLease core(turn_for_jobs(briefing_.seats));
        send({briefing_.host, sent.number, task, worker.attempt(job, sent.input), briefing_.seats});
      }
    } catch (...) {
      next_ = tasks_.size();
      throw;
    }
  }

  void send(Reply reply) {
    Attempt& attempt = reply.attempt;
    if (attempt.outcome.ending == Ending::kOutputLimit)
      attempt.answer.resize(std::min(attempt.answer.size(), kFailedAnswerKept));
    attempt.errors = attempt.abridged_errors();
    const std::string line = to_line(reply);
    const std::scoped_lock lock(output_in_use_);
    if (attempt.outcome.ending == Ending::kFault) {
      fault_ = attempt.outcome.fault;
    } else {
      std::cout << line << std::flush;
    }
  }

  Briefing briefing_;
  std::vector<SentCase> cases_;
  std::vector<std::pair<std::size_t, std::size_t>> tasks_;  // a case's index, and one of its tasks
  std::atomic<std::size_t> next_ = 0;
  std::mutex output_in_use_;
  std::string fault_;
};

// The workers then see their input close, and end their solvers.
void end_when_nobody_listens() {
  pollfd output{STDOUT_FILENO, POLLHUP, 0};
  while (poll(&output, 1, -1) <= 0) {
  }
  std::_Exit(kExitFailed);
}

}  // namespace
}  // namespace ahc

int main() {
  try {
    std::ios::sync_with_stdio(false);
    std::thread(ahc::end_when_nobody_listens).detach();
    return ahc::ChunkRun(std::cin).run();
  } catch (const std::exception& error) {
    std::cerr << "ahc-chunk: " << error.what() << '\n';
    return ahc::kExitBadInput;
  }
}
