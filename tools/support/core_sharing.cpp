#include "support/core_sharing.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <boost/crc.hpp>
#include <chrono>
#include <climits>
#include <mutex>
#include <span>
#include <thread>

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/locks.hpp"

#ifdef __linux__
#include <linux/futex.h>
#include <sys/syscall.h>
#endif

namespace ahc {
namespace {

using TurnClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenRollCalls(100);
constexpr std::chrono::minutes kHeadStart(1);  // not for ever, or a loop of `ahc run` would stop every batch

// A process owns a row by a lock on the file's byte of that number. The lock ends with it, however it ends.
struct CommandRow {
  std::atomic<std::int64_t> waiting_since;  // 0 if it is not waiting
  std::atomic<int> cores;
  std::atomic<bool> is_absent;  // dead or stopped; whoever sees that sets it
  std::array<char, 115> name;

  std::pair<int, std::int64_t> rank() const { return {cores, waiting_since}; }
};

// If this layout changes, so must the file's name.
struct CoreTable {
  std::atomic<std::uint32_t> changes;
  std::atomic<std::uint32_t> rows_used;
  std::array<CommandRow, 4096> rows;
};

// Commands that `taskset` gives other cores get another table.
Descriptor open_core_table() {
  const std::vector<int> threads = allowed_threads();
  const char* const folder = std::getenv("AHC_SHARING_DIR");
  const std::string path =
      fmt::format("{}/ahc-cores-{}-{:x}", folder != nullptr ? folder : "/tmp", geteuid(),
                  boost::crc<32, 0x04C11DB7, 0, 0, true, true>(threads.data(), std::span(threads).size_bytes()));
  Descriptor::try_create_private(path);
  Descriptor file = Descriptor::try_open(path, O_RDWR | O_APPEND | O_NOFOLLOW);
  struct stat facts{};
  // Appended zeros do no harm if two processes race. With ftruncate, a full disk would be a crash later.
  if (fstat(file.number(), &facts) == 0 && facts.st_uid == geteuid() &&
      (std::cmp_greater_equal(facts.st_size, sizeof(CoreTable)) ||
       write_all(file.number(), std::string(sizeof(CoreTable), '\0'))))
    return file;
  throw InputError({path},
                   "ahc shares the cores through this file, but cannot write it. To use another folder, set "
                   "the environment variable AHC_SHARING_DIR");
}

std::string command_name = "ahc";
WaitListener wait_listener;

class CoreQueue {
 public:
  static CoreQueue& of_this_process() {
    static CoreQueue queue;
    return queue;
  }

  const int cores = physical_cores();
  std::atomic<bool> may_borrow = false;  // the core of the command that started this one, which waits for it

  // Returns how many cores were counted.
  int wait_for_core(const std::function<bool()>& is_wanted, bool goes_first, bool& is_borrowed) {
    const std::scoped_lock lock(one_waiter_);
    own_->waiting_since = (TurnClock::now() - (kHeadStart * int{goes_first})).time_since_epoch().count();
    bool has_core = false;
    bool has_waited = false;
    while (!is_wanted || is_wanted()) {
      const std::uint32_t seen = table_->changes;
      own_->is_absent = false;
      is_borrowed = may_borrow.exchange(false);
      has_core = !is_borrowed && try_to_take();
      if (is_borrowed || has_core) break;
      if (TurnClock::now() >= next_roll_call_ && call_roll()) continue;
      if (std::exchange(has_waited, true)) tell_listener(true);
      sleep_unless_changed(seen);
    }
    own_->waiting_since = 0;
    announce_change();
    tell_listener(false);
    return has_core;
  }

  // Two processes may take the last core at once. Each counts itself before it looks again, so at least one sees that.
  bool try_to_take() {
    const auto is_ahead = [&](const CommandRow& row) {
      return row.waiting_since != 0 && &row != own_ && (own_->waiting_since == 0 || row.rank() < own_->rank());
    };
    if (total([&](const CommandRow& row) { return row.cores + is_ahead(row); }) >= cores) return false;
    ++own_->cores;
    if (total([](const CommandRow& row) { return row.cores.load(); }) <= cores) return true;
    give_back(1);
    return false;
  }

  // One core stays open, so that the other commands go on.
  int take_at_once() {
    if (++own_->cores < cores) return 1;
    give_back(1);
    return 0;
  }

  void give_back(int count) {
    own_->cores -= count;
    announce_change();
  }

 private:
  CoreQueue() {
    void* const memory = mmap(nullptr, sizeof(CoreTable), PROT_READ | PROT_WRITE, MAP_SHARED, file_.number(), 0);
    if (memory == MAP_FAILED) throw_system_error("cannot share the cores");
    table_ = static_cast<CoreTable*>(memory);
    std::uint32_t number = 0;
    while (number < table_->rows.size() && !try_lock_byte(file_, number)) ++number;
    if (number == table_->rows.size()) throw std::runtime_error("too many ahc commands are running");
    own_ = &table_->rows[number];
    own_->cores = 0;
    own_->waiting_since = 0;
    own_->is_absent = false;
    own_->name[command_name.copy(own_->name.data(), own_->name.size() - 1)] = '\0';
    for (std::uint32_t used = 0; used <= number && !table_->rows_used.compare_exchange_weak(used, number + 1);) {
    }
    for (const CommandRow& row : rows()) {
      if (const auto owner = row.cores > 0 ? owner_of(row) : std::nullopt; owner && is_ancestor(*owner))
        may_borrow = true;
    }
  }

  std::span<CommandRow> rows() const { return std::span(table_->rows).first(table_->rows_used); }
  std::optional<pid_t> owner_of(const CommandRow& row) const { return holder_of_byte(file_, &row - rows().data()); }

  int total(const std::function<int(const CommandRow&)>& count_of) const {
    int sum = 0;
    for (const CommandRow& row : rows()) sum += row.is_absent ? 0 : count_of(row);
    return sum;
  }

  // Returns whether a command has gone or come back.
  bool call_roll() {
    next_roll_call_ = TurnClock::now() + kBetweenRollCalls;
    bool has_changed = false;
    for (CommandRow& row : rows()) {
      if (&row == own_ || (row.cores == 0 && row.waiting_since == 0)) continue;
      const std::optional<pid_t> owner = owner_of(row);
      const bool is_absent = !owner || is_stopped(*owner);
      has_changed |= row.is_absent.exchange(is_absent) != is_absent;
    }
    return has_changed;
  }

  void tell_listener(bool is_waiting) const {
    std::vector<std::string> others;
    for (const CommandRow& row : rows()) {
      if (&row != own_ && !row.is_absent && row.cores > 0) others.emplace_back(row.name.data());
    }
    if (wait_listener) wait_listener(fmt::format("{}", fmt::join(others, ", ")), is_waiting);
  }

  void announce_change() const {
    ++table_->changes;
#ifdef __linux__
    syscall(SYS_futex, &table_->changes, FUTEX_WAKE, INT_MAX);
#endif
  }

  // std::atomic::wait does not work between processes.
  void sleep_unless_changed([[maybe_unused]] std::uint32_t seen) const {
#ifdef __linux__
    const timespec most{0, std::chrono::nanoseconds(kBetweenRollCalls).count()};
    syscall(SYS_futex, &table_->changes, FUTEX_WAIT, seen, &most);
#else
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
#endif
  }

  Descriptor file_ = open_core_table();
  CoreTable* table_ = nullptr;
  CommandRow* own_ = nullptr;
  std::mutex one_waiter_;
  TurnClock::time_point next_roll_call_;
};

}  // namespace

Turn turn_for_jobs(std::size_t jobs) {
  return std::cmp_greater(jobs, CoreQueue::of_this_process().cores) ? Turn::kAtOnce : Turn::kFair;
}

void introduce_command(std::string name, WaitListener listener) {
  command_name = std::move(name);
  wait_listener = std::move(listener);
}

CoreLease::CoreLease(Turn turn, const std::function<bool()>& is_wanted) {
  CoreQueue& queue = CoreQueue::of_this_process();
  counted_ =
      turn == Turn::kAtOnce ? queue.take_at_once() : queue.wait_for_core(is_wanted, turn == Turn::kFirst, is_borrowed_);
}

CoreLease::~CoreLease() {
  CoreQueue& queue = CoreQueue::of_this_process();
  if (is_borrowed_) queue.may_borrow = true;
  queue.give_back(counted_);
}

int CoreLease::add_free_cores() {
  while (CoreQueue::of_this_process().try_to_take()) ++counted_;
  return counted_ + is_borrowed_;
}

}  // namespace ahc
