// ahc-chunk THREADS JOBS: what runs on another machine. It reads a chunk, runs THREADS of its jobs at once in ordinary
// workers, and prints each case's reply as it comes. JOBS is how many that machine runs over all its chunks.
// ahc-chunk pace: prints this machine's pace.
#include <poll.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include <atomic>
#include <csignal>
#include <future>
#include <iostream>
#include <span>

#include "bundle/typical_work.hpp"
#include "core/timer.hpp"
#include "remote/wire.hpp"
#include "support/core_sharing.hpp"
#include "support/cores.hpp"

namespace ahc {
namespace {

double measure_pace(double (*seconds_now)()) {
  constexpr int kRounds = 30;
  std::array<double, 7> times{};
  for (double& time : times) {
    const double began = seconds_now();
    [[maybe_unused]] const volatile auto kept = do_typical_work(kRounds);
    time = seconds_now() - began;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

class ChunkRun {
 public:
  explicit ChunkRun(Chunk chunk) : chunk_(std::move(chunk)) {
    for (const SentCase& sent : chunk_.cases) {
      for (std::size_t job = 0; job < sent.jobs.size(); ++job) tasks_.emplace_back(&sent, job);
    }
  }

  // A case that the machine failed gets no reply, and makes the chunk fail.
  int run(std::size_t threads, Turn turn) {
    std::vector<std::future<void>> running(std::min(threads, tasks_.size()));
    for (std::future<void>& thread : running) thread = std::async(std::launch::async, &ChunkRun::serve, this, turn);
    for (std::future<void>& thread : running) thread.get();
    return finished_.empty() ? kExitDone : kExitFailed;
  }

 private:
  void serve(Turn turn) {
    Worker worker(kPlainFolder);
    double pace = 0;
    for (std::size_t index = next_++; index < tasks_.size(); index = next_++) {
      const auto [sent, place] = tasks_[index];
      Job job = sent->jobs[place];
      const CoreLease core(turn);
      if (job.limits.speed != 1) {
        if (pace == 0) pace = measure_pace(elapsed_seconds);  // in real time, since a worker may get part of a core
        job.limits.speed *= pace / chunk_.pace;
      }
      Attempt done = attempt_in(payload_, worker, job, sent->input);
      if (done.outcome.was_stopped_from_outside()) done = attempt_in(payload_, worker, job, sent->input);
      finish(*sent, place, std::move(done));
    }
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
  std::atomic<std::size_t> next_ = 0;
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

// Returns unless we were started in place of a program that has its own loader. A script could not do this: the
// machine's shell may be too old to load the clock's library.
void become_linked_program([[maybe_unused]] std::span<char*> arguments) {
#ifdef __linux__
  fs::path path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
  while (!fs::exists(path.native() + kLoaderSuffix) && fs::is_symlink(path))
    path = path.parent_path() / fs::read_symlink(path);
  if (!fs::exists(path.native() + kLoaderSuffix)) return;
  std::string folders = sibling_program(kLibraryFolder);
  if (const char* const more = std::getenv("LD_LIBRARY_PATH")) folders += std::string(":") + more;
  const std::string program = fs::absolute(path);
  std::vector<std::string> words{program + kLoaderSuffix, "--library-path", folders, program + kProgramSuffix};
  words.insert(words.end(), arguments.begin() + 1, arguments.end());
  execv(words.front().c_str(), as_argv(words).data());
  throw_system_error("cannot start " + program);
#endif
}

}  // namespace
}  // namespace ahc

int main(int argc, char** argv) try {
  using namespace ahc;
  become_linked_program({argv, argv + argc});
  if (argc == 2) {  // in CPU time, since a wait for a core says nothing of the sender's speed
    std::cout << measure_pace([] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; });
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
