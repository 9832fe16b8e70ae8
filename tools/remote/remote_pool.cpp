#include "remote/remote_pool.hpp"

#include <future>

#include "remote/crash_check.hpp"
#include "remote/pace.hpp"
#include "support/results_folder.hpp"

namespace ahc {
namespace {

class RemotePool final : public Pool {
 public:
  RemotePool(const PoolNeeds& needs, const EngineMaker& make_engine)
      : work_(needs.workspace.work_folder()), payload_(needs, work_.path() / "payload"), crashes_(needs) {
    constexpr double kSecondsOfRehearsal = 1;
    choose_paces(needs.entrants);
    std::vector<Entrant> cast = payload_.programs();
    SentCase sent{.input = needs.sample_input};
    for (Entrant& entrant : cast) {
      entrant.conditions.limits.seconds = std::min(entrant.conditions.limits.seconds, kSecondsOfRehearsal);
      sent.jobs.push_back(job_of(entrant));
    }
    const auto check = [&](const Reply& reply) {
      for (std::size_t index = 0; index < cast.size(); ++index)
        crashes_.check(cast[index], {"the input", sent.input}, reply.attempts.at(index), [] { return false; });
    };
    Rehearsal rehearsal{{}, check};
    add_chunk({sent}, work_.path(), rehearsal.chunk);
    engine_ = make_engine(needs, payload_, rehearsal);
  }

  int capacity() const override { return std::max(engine_->lanes().cores(), 1); }

  // One pass is enough, unless the inputs are too large to lay out at once, or cases were lost with a machine.
  void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) override {
    is_stopped_ = false;
    choose_paces(entrants);
    for (Backlog backlog(tasks); backlog.tasks_left() > 0 && !is_stopped_;) {
      const Lanes lanes = engine_->lanes();
      const std::size_t tasks_before = backlog.tasks_left();
      if (lanes.widths.empty()) throw std::runtime_error(engine_->failure());
      const ScratchFolder folder(work_.path());
      engine_->start(write_chunks(backlog, lanes, entrants, feed, folder.path()));
      std::vector<std::future<void>> threads(std::max(2, physical_cores()));
      for (auto& thread : threads) thread = std::async(std::launch::async, [&] { serve(backlog, entrants, feed); });
      for (auto& thread : threads) thread.get();
      if (backlog.tasks_left() == tasks_before && engine_->lanes().widths == lanes.widths)
        throw std::runtime_error(engine_->failure());
    }
  }

 private:
  // A program that is scaled at all is corrected at every speed. The clock of another may be out of reach.
  void choose_paces(std::span<const Entrant> entrants) {
    paces_.clear();
    for (const auto& [solver, conditions] : entrants) {
      double& pace = paces_[solver.snapshot->hash()];
      if (pace == 0 && conditions.limits.speed != 1) pace = own_pace(physical_cores());
    }
  }

  Job job_of(const Entrant& entrant) const {
    Job job = payload_.job_of(entrant);
    job.senders_pace = paces_.at(entrant.solver.snapshot->hash());
    return job;
  }

  static void add_chunk(const Chunk& chunk, const fs::path& folder, ChunkFiles& files) {
    double seconds = 0;
    for (const SentCase& sent : chunk) {
      for (const Job& job : sent.jobs) seconds += longest_seconds_of(job.limits);
    }
    files.longest_seconds = std::max(files.longest_seconds, seconds);
    write_file(files.paths.emplace_back(folder / ("chunk-" + std::to_string(files.paths.size()))), to_line(chunk));
  }

  ChunkFiles write_chunks(const Backlog& backlog, const Lanes& lanes, std::span<const Entrant> entrants,
                          const Feed& feed, const fs::path& folder) const {
    constexpr std::size_t kMostBytesLaidOut = 256 * kMebibyte;
    const double seconds = std::ranges::max(mapped(entrants, [](const Entrant& entrant) {
      const Conditions& under = entrant.conditions;
      return under.announced_seconds.value_or(under.limits.seconds) * under.limits.speed;
    }));
    ChunkFiles files;
    std::size_t tasks_left = backlog.tasks_left();
    std::size_t bytes = 0;
    for (auto open = backlog.cases().begin(); tasks_left > 0 && bytes < kMostBytesLaidOut;) {
      const std::size_t size = lanes.tasks_per_chunk(backlog.tasks_left(), tasks_left, seconds);
      Chunk chunk;
      for (std::size_t taken = 0; taken < size && tasks_left > 0; ++open) {
        const auto& [number, tasks] = *open;
        const auto jobs = mapped(tasks, [&](const Task& task) { return job_of(task.entrant_among(entrants)); });
        chunk.push_back({number, feed.input_of(tasks.front()).content, jobs});
        bytes += chunk.back().input.size();
        taken += tasks.size();
        tasks_left -= tasks.size();
      }
      add_chunk(chunk, folder, files);
    }
    return files;
  }

  // Threads take turns to read, and judge side by side.
  void serve(Backlog& backlog, std::span<const Entrant> entrants, const Feed& feed) try {
    for (std::unique_lock lock(reading_); std::optional<Reply> reply = engine_->next_reply(); lock.lock()) {
      const std::vector<Task> tasks = backlog.take(*reply);
      lock.unlock();
      for (std::size_t index = 0; const Task& task : tasks) {
        const Text input = feed.input_of(task);
        Attempt& attempt = reply->attempts[index++];
        crashes_.check(task.entrant_among(entrants), input, attempt, std::bind_front(feed.was_solved, task));
        if (!feed.deliver(task, input, std::move(attempt))) stop();
      }
    }
  } catch (...) {
    stop();
    for (const std::scoped_lock lock(reading_); engine_->next_reply();) {
    }
    throw;
  }

  void stop() {
    if (!is_stopped_.exchange(true)) engine_->stop();
  }

  WorkFolder work_;
  Payload payload_;
  CrashCheck crashes_;
  std::map<std::string, double> paces_;  // by the hash of the snapshot
  std::unique_ptr<Engine> engine_;
  std::mutex reading_;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace

PoolMaker remote_pool(const EngineMaker& make_engine) {
  return [=](const PoolNeeds& needs) { return std::make_unique<RemotePool>(needs, make_engine); };
}

}  // namespace ahc
