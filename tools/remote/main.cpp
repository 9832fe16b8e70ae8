// ahc-chunk THREADS JOBS: what runs on another machine. It reads a chunk, runs THREADS of its jobs at once in ordinary
// workers, and prints each case's reply as it comes. JOBS is how many that machine runs over all its chunks.
// ahc-chunk pace: prints this machine's pace.
#include <poll.h>

#include <deque>
#include <iostream>
#include <mutex>
#include <thread>

#include "core/timer.hpp"
#include "remote/own_loader.hpp"
#include "remote/pace.hpp"
#include "support/strings.hpp"
#include "worker/job_json.hpp"

namespace ahc {
namespace {

class ChunkRun {
 public:
  explicit ChunkRun(Chunk chunk) : chunk_(std::move(chunk)) {
    for (const SentCase& sent : chunk_) {
      for (std::size_t job = 0; job < sent.jobs.size(); ++job) tasks_.emplace_back(&sent, job);
    }
  }

  // A case that the machine failed gets no reply, and makes the chunk fail.
  int run(std::size_t threads, Turn turn) {
    std::deque<Seat> seats(threads);
    const auto run_task = [&](std::size_t index, std::size_t thread) {
      const auto [sent, place] = tasks_[index];
      finish(*sent, place, attempt(seats[thread], sent->jobs[place], sent->input));
      return true;
    };
    in_parallel(tasks_.size(), threads, run_task, turn);
    return finished_.empty() ? kExitDone : kExitFailed;
  }

 private:
  struct Seat {
    Worker worker{"/tmp"};
    double pace = 0;  // in real time, since a worker may get only a part of a core
  };

  // The job may be a shell's command, so it reaches the payload through a link whose path needs no quotes.
  Attempt attempt_once(Seat& seat, const Job& sent, const std::string& input) const {
    const fs::path link = seat.worker.folder() / "payload";
    if (!fs::is_symlink(link)) fs::create_symlink(payload_, link);
    Job job = nlohmann::json::parse(fill_placeholders(nlohmann::json(sent).dump(), {{kPayloadFolder, link}}));
    if (job.senders_pace > 0 && seat.pace == 0) seat.pace = time_typical_work(elapsed_seconds);
    if (job.senders_pace > 0) job.limits.speed *= seat.pace / job.senders_pace;
    return seat.worker.attempt(job, input);
  }

  // The first attempt counts, unless someone else killed the solver.
  Attempt attempt(Seat& seat, const Job& job, const std::string& input) const {
    Attempt done = attempt_once(seat, job, input);
    if (!has_broken(done)) return done;
    const Attempt again = attempt_once(seat, job, input);
    if (done.outcome.was_stopped_from_outside()) done = again;
    done.always_breaks = has_broken(again) && has_broken(attempt_once(seat, job, input));
    return done;
  }

  void finish(const SentCase& sent, std::size_t place, Attempt done) {
    if (done.outcome.ending == Ending::kOutputLimit)
      done.answer.resize(std::min(done.answer.size(), kFailedAnswerKept));
    done.errors = done.abridged_errors();
    const std::scoped_lock lock(mutex_);
    std::map<std::size_t, Attempt>& attempts = finished_[sent.number];
    if (done.outcome.ending == Ending::kFault) {
      std::cout << done.outcome.fault << '\n' << std::flush;
    } else {
      attempts[place] = std::move(done);
    }
    if (attempts.size() < sent.jobs.size()) return;
    std::cout << to_line(Reply{sent.number, mapped(attempts, [](auto& entry) { return entry.second; }), cores_})
              << std::flush;
    finished_.erase(sent.number);
  }

  Chunk chunk_;
  fs::path payload_ = sibling_program(kChunkProgram).parent_path();
  int cores_ = physical_cores();
  std::vector<std::pair<const SentCase*, std::size_t>> tasks_;  // a case, and one of its jobs
  std::mutex mutex_;
  std::map<std::size_t, std::map<std::size_t, Attempt>> finished_;  // by case and job, until the case is whole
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

int main(int argc, char** argv) try {
  using namespace ahc;
  if (fs::path(argv[0]).filename() != kChunkProgram) start_with_own_loader({argv, argv + argc});
  if (argc == 2) {  // in CPU time, since a wait for a core says nothing of the sender's speed
    std::cout << time_typical_work([] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; });
    return kExitDone;
  }
  if (argc != 3) throw std::runtime_error("only `ahc` starts this program");
  std::ios::sync_with_stdio(false);
  std::thread(end_when_nobody_listens).detach();
  std::string line;
  std::getline(std::cin, line);
  return ChunkRun(read_chunk(line)).run(std::stoul(argv[1]), turn_for_jobs(std::stoul(argv[2])));
} catch (const std::exception& error) {
  std::cerr << "ahc-chunk: " << error.what() << '\n';
  return ahc::kExitBadInput;
}
