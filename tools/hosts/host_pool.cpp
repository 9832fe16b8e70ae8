#include "hosts/host_pool.hpp"

#include <atomic>
#include <future>

#include "core/timer.hpp"
#include "hosts/backlog.hpp"
#include "hosts/fleet.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

using Losses = std::map<std::size_t, double>;  // when each host was lost, in seconds

// Runs its arguments until their end or that of its input, which also comes if `ahc` is killed.
constexpr const char* kUntilInputEnds = R"(exec 3<&0; { read -r _ <&3; kill 0; } >&- 2>&- & exec "$@" </dev/null 3<&-)";

// parallel's job. host-link reads the order, and does the work.
constexpr const char* kOrderChunk = R"(echo {} >"$AHC_ORDER")";

void require_dispatch_programs() {
  // moreutils has another program of that name.
  const bool has_parallel =
      find_on_path("parallel") &&
      capture({{"parallel", "--plain", "--version"}}, ErrorStream::kDiscarded).output.starts_with("GNU parallel");
  if (has_parallel && find_on_path("ssh") && find_on_path("rsync")) return;
  throw InputError("--hosts needs GNU parallel, ssh and rsync. To install them: " +
                   shell_join({shared_folder() / "scripts/install-packages", "hosts"}) +
                   " (or: sudo apt install parallel openssh-client rsync)");
}

// One run of GNU parallel over a folder of chunks. parallel chooses each chunk's host, and tries another if it fails.
// Its ssh command is host-link. How parallel talks to a login differs between releases, and is left to it.
class Dispatch {
 public:
  Dispatch(Fleet& fleet, Losses& losses, Backlog& backlog, std::span<const Entrant> entrants, const Feed& feed)
      : fleet_(fleet), losses_(losses), backlog_(backlog), entrants_(entrants), feed_(feed) {}
  Dispatch(const Dispatch&) = delete;
  Dispatch& operator=(const Dispatch&) = delete;
  ~Dispatch() {
    if (!parallel_) return;
    stop();
    parallel_->read_rest();
  }

  // Returns false if the feed said to stop.
  bool run() {
    std::vector<int> jobs;
    for (std::size_t number = 0; number < fleet_.hosts().size(); ++number) {
      if (losses_.contains(number)) continue;
      hosts_.push_back(number);
      jobs.push_back(fleet_.hosts()[number].jobs);
    }
    const Chunking chunking(jobs, entrants_.front().conditions.limits.seconds, backlog_.tasks_left());
    const Command command{{"sh", "-c", kUntilInputEnds, "sh", "parallel", "--plain", "--line-buffer", "--retries",
                           std::to_string(hosts_.size()), "--sshloginfile", write_logins(chunking), "--arg-file",
                           write_chunks(chunking), kOrderChunk},
                          "",
                          {{"PARALLEL_SHELL", "/bin/sh"},
                           {"AHC_DISPATCH", folder_.path()},
                           {"AHC_HOST_LINK", shared_folder() / "tools/hosts/host-link"}}};
    parallel_.emplace(command, ErrorStream::kWithOutput, Process::Group::kOwn);
    std::vector<std::future<void>> threads(std::max(2, physical_cores()));
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, &Dispatch::serve, this);
    for (std::future<void>& thread : threads) thread.get();
    if (!is_stopped_) note_losses();
    return !is_stopped_;
  }

  // The end of the lines that were no replies.
  const std::string& complaints() const { return complaints_; }

 private:
  fs::path folder_of(std::size_t host) const { return folder_.path() / fmt::format("host-{}", host); }

  // Returns the file that lists them.
  fs::path write_logins(const Chunking& chunking) {
    std::string logins;
    for (const std::size_t number : hosts_) {
      const Host& host = fleet_.hosts()[number];
      write_file(folder_of(number) / "opening", host.chunk_opening(number, fleet_.jobs_on(host, entrants_)));
      write_file(folder_of(number) / "login", "exec " + shell_join(host.chunk_command()) + "\n");
      logins += fmt::format("{}/sh \"$AHC_HOST_LINK\" host-{}\n", chunking.logins_for(host.jobs), number);
    }
    write_file(folder_.path() / "logins", logins);
    return folder_.path() / "logins";
  }

  // Returns the file that lists them. Once a case's file is removed, a retry of its chunk leaves the case out.
  fs::path write_chunks(const Chunking& chunking) {
    constexpr std::size_t kMostBytesLaidOut = 256 * kMebibyte;
    std::string numbers;
    std::size_t chunk = 0;
    std::size_t tasks_left = backlog_.tasks_left();
    std::size_t room = 0;
    std::size_t bytes = 0;
    for (auto& [number, open] : backlog_.cases()) {
      if (bytes > kMostBytesLaidOut) break;
      if (room == 0) {
        numbers += fmt::format("{}\n", ++chunk);
        room = chunking.next_size(tasks_left);
      }
      SentCase sent{.number = number, .input = feed_.input_of(open.tasks.front()).content};
      sent.entrants = mapped(open.tasks, &Task::entrant);
      sent.variables = mapped(open.tasks, &Task::variables);
      open.file = folder_.path() / fmt::format("chunk-{}/{:09}", chunk, number);
      write_file(open.file, to_line(sent));
      room -= std::min(room, open.tasks.size());
      tasks_left -= open.tasks.size();
      bytes += sent.input.size();
    }
    write_file(folder_.path() / "chunks", numbers);
    return folder_.path() / "chunks";
  }

  // Threads take turns to read, and judge side by side.
  void serve() {
    try {
      for (Backlog::Finished tasks = next_case(); !tasks.empty(); tasks = next_case()) {
        const Text input = feed_.input_of(tasks.front().first);
        for (auto& [task, attempt] : tasks) {
          fleet_.check_copy(task.entrant_among(entrants_), input, std::bind_front(feed_.was_solved, task), attempt);
          if (!feed_.deliver(task, input, std::move(attempt))) stop();
        }
      }
    } catch (...) {
      stop();
      throw;
    }
  }

  Backlog::Finished next_case() {
    constexpr double kSecondsBetweenLooks = 1;
    const std::scoped_lock lock(reading_);
    while (!is_stopped_ && backlog_.tasks_left() > 0) {
      const auto line = parallel_->read_line();
      if (!line) break;
      if (!is_stopped_ && elapsed_seconds() >= looked_at_ + kSecondsBetweenLooks) note_losses();
      auto reply = read_reply(*line);
      if (!reply) {
        if (!line->starts_with('{')) note_complaint(*line);
        continue;
      }
      const Login& login = fleet_.hosts().at(reply->host).login;
      reply->attempt.host = login.is_this_machine() ? "" : login.name;
      if (Backlog::Finished tasks = backlog_.add(std::move(*reply)); !tasks.empty()) return tasks;
    }
    return {};
  }

  void note_complaint(const std::string& line) {
    constexpr std::size_t kKeptBytes = 1 << 15;
    complaints_ += line + '\n';
    if (complaints_.size() > 2 * kKeptBytes) complaints_.erase(0, complaints_.size() - kKeptBytes);
  }

  // host-link leaves what a host said when a chunk failed there, and gives it no more.
  void note_losses() {
    looked_at_ = elapsed_seconds();
    for (const std::size_t number : hosts_) {
      const fs::path said = folder_of(number) / "lost";
      if (!fs::exists(said) || !losses_.try_emplace(number, looked_at_).second) continue;
      warn(fmt::format("the host {} was lost, so the other hosts run its cases: {}", fleet_.hosts()[number].login.name,
                       last_words(read_file(said).content)));
    }
  }

  // Ends parallel, and with it all that runs on the hosts.
  void stop() {
    if (!is_stopped_.exchange(true)) parallel_->close_input();
  }

  Fleet& fleet_;
  Losses& losses_;
  Backlog& backlog_;
  std::span<const Entrant> entrants_;
  const Feed& feed_;
  ScratchFolder folder_{fleet_.work_folder()};
  std::vector<std::size_t> hosts_;  // those that were not lost before
  std::optional<Process> parallel_;
  std::mutex reading_;
  std::atomic<bool> is_stopped_ = false;
  double looked_at_ = 0;
  std::string complaints_;
};

class HostPool final : public Pool {
 public:
  HostPool(const PoolNeeds& needs, const std::vector<Login>& logins, std::optional<int> jobs)
      : fleet_(needs, logins, jobs) {}

  int capacity() const override {
    int jobs = 0;
    for (const Host& host : fleet_.hosts()) jobs += host.jobs;
    return jobs;
  }

  // One dispatch is enough, unless the inputs are too large to lay out at once, or all its hosts were lost.
  // Tasks that are running when the feed says to stop are dropped.
  void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) override {
    constexpr double kSecondsOfBan = 600;
    std::erase_if(losses_, [&](const auto& loss) { return elapsed_seconds() > loss.second + kSecondsOfBan; });
    for (Backlog backlog(tasks); backlog.tasks_left() > 0;) {
      if (losses_.size() == fleet_.hosts().size()) losses_.clear();
      const std::size_t lost_before = losses_.size();
      const std::size_t tasks_before = backlog.tasks_left();
      Dispatch dispatch(fleet_, losses_, backlog, entrants, feed);
      if (!dispatch.run()) return;
      if (backlog.tasks_left() < tasks_before) continue;
      if (losses_.size() == lost_before) {
        throw std::runtime_error("GNU parallel failed on this machine, before it reached a host: " +
                                 last_words(dispatch.complaints()));
      }
      if (lost_before == 0) throw std::runtime_error("no host can run the remaining cases");
      losses_.clear();
    }
  }

 private:
  Fleet fleet_;
  Losses losses_;
};

}  // namespace

PoolMaker pool_on_hosts(const std::string& hosts, std::optional<int> jobs) {
  return [=](const PoolNeeds& needs) -> std::unique_ptr<Pool> {
    if (needs.entrants.empty()) return make_local_pool(needs);
    const std::vector<Login> logins = read_logins(hosts);
    require_dispatch_programs();
    return std::make_unique<HostPool>(needs, logins, jobs);
  };
}

}  // namespace ahc
