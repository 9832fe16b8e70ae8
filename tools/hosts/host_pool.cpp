#include "hosts/host_pool.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>

#include "batch/local_pool.hpp"
#include "core/timer.hpp"
#include "hosts/chunking.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {

// Reads the replies of one dispatch. Threads take turns to read, and judge side by side.
class HostPool::Collector {
 public:
  Collector(HostPool& pool, Dispatch& dispatch, Backlog& backlog, const Feed& feed)
      : pool_(pool), dispatch_(dispatch), backlog_(backlog), feed_(feed) {}

  // Returns false if the feed said to stop.
  bool collect() {
    std::vector<std::future<void>> threads(std::max(2, usable_cores()));
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, &Collector::serve, this);
    for (std::future<void>& thread : threads) thread.get();
    return !is_stopped_;
  }

  // The end of the lines that were no replies.
  const std::string& complaints() const { return complaints_; }

 private:
  void serve() {
    try {
      for (Backlog::Finished tasks = next_case(); !tasks.empty(); tasks = next_case()) {
        const Text input = feed_.input_of(tasks.front().first);
        for (auto& [task, attempt] : tasks) {
          if (!feed_.deliver(task, input, std::move(attempt))) stop();
        }
      }
    } catch (...) {
      stop();
      throw;
    }
  }

  Backlog::Finished next_case() {
    const std::scoped_lock lock(reading_);
    while (!is_stopped_ && backlog_.tasks_left() > 0) {
      const auto line = dispatch_.next_line();
      if (!line) break;
      look_for_losses();
      auto reply = read_reply(*line);
      if (!reply) {
        if (!line->starts_with('{')) note_complaint(*line);
        continue;
      }
      const Login& login = pool_.fleet_.hosts().at(reply->host).login;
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

  void look_for_losses() {
    constexpr double kSecondsBetweenLooks = 1;
    if (is_stopped_ || elapsed_seconds() < looked_at_ + kSecondsBetweenLooks) return;
    looked_at_ = elapsed_seconds();
    pool_.note_losses(dispatch_);
  }

  void stop() {
    is_stopped_ = true;
    dispatch_.stop();
  }

  HostPool& pool_;
  Dispatch& dispatch_;
  Backlog& backlog_;
  const Feed& feed_;
  std::mutex reading_;
  std::atomic<bool> is_stopped_ = false;
  double looked_at_ = 0;
  std::string complaints_;
};

int HostPool::capacity() const {
  int jobs = 0;
  for (const Host& host : fleet_.hosts()) jobs += host.jobs;
  return jobs;
}

// One dispatch is enough, unless the inputs are too large to lay out at once, or all its hosts were lost.
void HostPool::run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) {
  constexpr double kSecondsOfBan = 600;
  std::erase_if(lost_at_, [&](const auto& loss) { return elapsed_seconds() > loss.second + kSecondsOfBan; });
  for (Backlog backlog(tasks); backlog.tasks_left() > 0;) {
    if (lost_at_.size() == fleet_.hosts().size()) lost_at_.clear();
    const std::size_t lost_before = lost_at_.size();
    const std::size_t tasks_before = backlog.tasks_left();
    Dispatch dispatch(fleet_.work_folder());
    load(dispatch, hosts_to_try(), entrants, backlog, feed);
    dispatch.start();
    Collector collector(*this, dispatch, backlog, feed);
    if (!collector.collect()) return;
    note_losses(dispatch);
    if (backlog.tasks_left() < tasks_before) continue;
    if (lost_at_.size() == lost_before) {
      throw std::runtime_error("GNU parallel failed on this machine, before it reached a host: " +
                               last_words(collector.complaints()));
    }
    if (lost_before == 0) throw std::runtime_error("no host can run the remaining cases");
    lost_at_.clear();
  }
}

std::vector<std::size_t> HostPool::hosts_to_try() const {
  std::vector<std::size_t> hosts(fleet_.hosts().size());
  std::iota(hosts.begin(), hosts.end(), 0);
  std::erase_if(hosts, [&](std::size_t host) { return lost_at_.contains(host); });
  return hosts;
}

void HostPool::load(Dispatch& dispatch, const std::vector<std::size_t>& hosts, std::span<const Entrant> entrants,
                    Backlog& backlog, const Feed& feed) {
  constexpr std::size_t kMostBytesLaidOut = 256 * kMebibyte;
  std::vector<int> jobs;
  jobs.reserve(hosts.size());
  for (const std::size_t number : hosts) jobs.push_back(fleet_.hosts()[number].jobs);
  const Chunking chunking(jobs, entrants.front().conditions.limits.seconds, backlog.tasks_left());
  for (const std::size_t number : hosts) {
    const Host& host = fleet_.hosts()[number];
    dispatch.add_host(number, host, chunking.logins_for(host.jobs),
                      host.chunk_opening(number, fleet_.jobs_on(host, entrants)));
  }
  std::size_t tasks_left = backlog.tasks_left();
  std::size_t room = 0;
  std::size_t bytes = 0;
  for (auto& [number, open] : backlog.cases()) {
    if (bytes > kMostBytesLaidOut) break;
    if (room == 0) {
      dispatch.begin_chunk();
      room = chunking.next_size(tasks_left);
    }
    SentCase sent{.number = number, .input = feed.input_of(open.tasks.front()).content};
    for (const Task& task : open.tasks) sent.entrants.push_back(task.entrant);
    open.file = dispatch.add_case(sent);
    room -= std::min(room, open.tasks.size());
    tasks_left -= open.tasks.size();
    bytes += sent.input.size();
  }
}

void HostPool::note_losses(const Dispatch& dispatch) {
  for (const std::size_t number : hosts_to_try()) {
    const auto reason = dispatch.why_lost(number);
    if (!reason) continue;
    lost_at_[number] = elapsed_seconds();
    warn(fmt::format("the host {} was lost, so the other hosts run its cases: {}", fleet_.hosts()[number].login.name,
                     *reason));
  }
}

PoolMaker pool_on_hosts(const std::string& hosts, std::optional<int> jobs) {
  return [=](const PoolNeeds& needs) -> std::unique_ptr<Pool> {
    if (needs.entrants.empty()) return make_local_pool(needs);
    const FleetRequest request{read_logins(hosts), jobs, needs.jobs, needs.entrants, needs.sample_input};
    require_dispatch_programs();
    return std::make_unique<HostPool>(needs.problem, needs.workspace.root(), needs.workspace.work_folder(), request);
  };
}

}  // namespace ahc
