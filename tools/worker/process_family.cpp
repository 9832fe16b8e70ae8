#include "worker/process_family.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <thread>

#include "core/settings.hpp"
#include "support/files.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace ahc {
namespace {

// Only Linux shows the processes that a solver has started. Elsewhere, or with AHC_WORKER_POSIX=1, a process that
// leaves the solver's group survives, and memory is judged only when the solver has ended.
bool uses_linux = false;

fs::path proc_folder(pid_t process) { return "/proc/" + std::to_string(process); }

// The kernel lists children by thread. A process may vanish at any point of this.
std::vector<pid_t> children_of(pid_t process) {
  if (!uses_linux) return {};
  std::vector<pid_t> children;
  for (const FolderEntry& thread : list_folder(proc_folder(process) / "task")) {
    std::ifstream list(proc_folder(process) / "task" / thread.name / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

std::vector<pid_t> tree_of(pid_t root) {
  if (!uses_linux) return {};
  std::vector<pid_t> tree{root};
  for (std::size_t next = 0; next < tree.size(); ++next) {
    for (const pid_t child : children_of(tree[next])) tree.push_back(child);
  }
  return tree;
}

// The resident memory of a process and of all below it.
std::int64_t resident_kib_below(pid_t root) {
  std::int64_t total_pages = 0;
  for (const pid_t process : tree_of(root)) {
    std::int64_t mapped_pages = 0;
    std::int64_t resident_pages = 0;
    std::ifstream(proc_folder(process) / "statm") >> mapped_pages >> resident_pages;
    total_pages += resident_pages;
  }
  return total_pages * (sysconf(_SC_PAGESIZE) / 1024);
}

// Whether one of those is blocked in a read of this pipe, and none is running.
bool is_blocked_on_pipe(pid_t root, int pipe) {
  bool is_read = false;
  for (const pid_t process : tree_of(root)) {
    // "running", or the number of the call that blocks it and then the arguments.
    std::string call;
    int descriptor = -1;
    std::ifstream(proc_folder(process) / "syscall") >> call >> std::hex >> descriptor;
    if (call == "running") return false;
    struct stat ours{};
    struct stat theirs{};
    is_read |= call == std::to_string(SYS_read) && fstat(pipe, &ours) == 0 &&
               stat((proc_folder(process) / "fd" / std::to_string(descriptor)).c_str(), &theirs) == 0 &&
               ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
  }
  return is_read;
}

#ifdef __APPLE__
constexpr std::int64_t kMaxRssUnitsPerKib = 1024;
#else
constexpr std::int64_t kMaxRssUnitsPerKib = 1;
#endif

// On a busy machine, a solver would run on for a whole time slice before we could pause it. Since Linux 6.12, a task
// that asks for a shorter slice runs as soon as it wakes. The C library has no function for this.
void ask_for_short_time_slices() {
#ifdef __linux__
  struct {
    std::uint32_t size = 48, policy = 0;
    std::uint64_t flags = 0;
    std::int32_t nice = getpriority(PRIO_PROCESS, 0), priority = 0;
    std::uint64_t slice_ns = 100'000, deadline = 0, period = 0;
  } attributes;
  syscall(SYS_sched_setattr, 0, &attributes, 0);
#endif
}

void set_resource_limits(const Limits& limits) {
  // Not unlimited when there is no memory limit: that changes the address space's layout, and breaks sanitizers.
  constexpr std::int64_t kStackMibWithoutLimit = 1024;
  const auto stack_mib = static_cast<rlim_t>(limits.memory_mib > 0 ? limits.memory_mib : kStackMibWithoutLimit);
  // Each thread gets a stack of this size too, and the kernel refuses one that is larger than its memory.
  const auto half_of_memory = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE));
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min<rlim_t>({stack_mib * kMebibyte, half_of_memory, stack.rlim_max});
  setrlimit(RLIMIT_STACK, &stack);
  // Writing a core file could turn a crash into a time-out.
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
}

// Returns only if it fails.
void become(const Command& command, const Limits& limits, const StandardStreams& streams, char** argv, char** envp) {
#ifdef __linux__
  if (uses_linux) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  setpgid(0, 0);
  for (const int ignored : {SIGPIPE, SIGXFSZ}) signal(ignored, SIG_DFL);
  set_resource_limits(limits);
  if (dup2(streams.input, STDIN_FILENO) < 0 || dup2(streams.output, STDOUT_FILENO) < 0 ||
      dup2(streams.errors, STDERR_FILENO) < 0 || (!command.folder.empty() && chdir(command.folder.c_str()) != 0)) {
    return;
  }
  environ = envp;
  execvp(argv[0], argv);
}

// As a judge would: in a process group of its own, with a stack as large as the memory limit.
pid_t launch(const Command& command, const Limits& limits, const StandardStreams& streams) {
  const std::string failure = "cannot start " + command.words.at(0);
  const std::vector<std::string> environment = environment_with(command.environment);
  std::vector<char*> argv = as_argv(command.words);
  std::vector<char*> envp = as_argv(environment);
  Pipe exec_error;
  // Not vfork or posix_spawn: with those, the child's peak memory starts from the highest that ours has ever been.
  const pid_t child = fork();
  if (child < 0) throw_system_error(failure);
  if (child == 0) {
    become(command, limits, streams, argv.data(), envp.data());
    const int error = errno;
    write_all(exec_error.writer.number(), {reinterpret_cast<const char*>(&error), sizeof error});
    _exit(EXIT_FAILURE);
  }
  exec_error.writer.close();
  int error = 0;
  if (read(exec_error.reader.number(), &error, sizeof error) <= 0) return child;
  errno = error;
  throw_system_error(failure);
}

double to_milliseconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

// A child that has ended and is not yet reaped; 0 if all are running, and -1 if there are none.
pid_t peek_at_ended_child() {
  siginfo_t ended{};
  return waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 ? ended.si_pid : -1;
}

}  // namespace

void adopt_orphans() {
#ifdef __linux__
  uses_linux = !Settings::of_this_process().flag("AHC_WORKER_POSIX");
  if (uses_linux) prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

ProcessFamily::~ProcessFamily() {
  kill_group(leader_);
  kill_group(tester_);
  kill_children(/*spare_guests=*/false);
}

void ProcessFamily::start(const Command& command, const Limits& limits, const StandardStreams& streams) {
  leader_ = launch(command, limits, streams);
  if (limits.pause > 0) ask_for_short_time_slices();
}

void ProcessFamily::start_tester(const Command& command, const StandardStreams& streams) {
  tester_ = launch(command, {}, streams);
  add_guest_group(tester_);
}

bool ProcessFamily::leader_has_ended() {
  for (pid_t ended = peek_at_ended_child(); ended > 0; ended = peek_at_ended_child()) {
    if (ended == leader_) return true;
    reap(ended);
  }
  return false;
}

std::optional<int> ProcessFamily::tester_status() {
  if (tester_ > 0) reap(tester_, WNOHANG);
  return tester_status_;
}

void ProcessFamily::send_to_all(int signal) const {
  kill(-leader_, signal);
  if (tester_ > 0) kill(-tester_, signal);
}

// A process that has just started has only the loader, which maps our library before the C library.
bool ProcessFamily::has_clock_library() const {
  return uses_linux && std::ranges::all_of(tree_of(leader_), [](pid_t process) {
           std::string maps;  // empty if it has ended
           std::getline(std::ifstream(proc_folder(process) / "maps"), maps, '\0');
           const auto has = [&](const char* file) { return maps.find(file) != std::string::npos; };
           return maps.empty() || has(kClockLibrary) || (has("/ld-") && !has("/libc.so"));
         });
}

void ProcessFamily::sample_memory() {
  std::int64_t resident_kib = 0;
  for (const pid_t child : children_of(getpid())) {
    if (!is_guest(child)) resident_kib += resident_kib_below(child);
  }
  peak_kib_ = std::max(peak_kib_, resident_kib);
}

std::int64_t ProcessFamily::tester_resident_kib() const { return tester_ > 0 ? resident_kib_below(tester_) : 0; }

bool ProcessFamily::is_waiting_to_read(int pipe) { return !leader_has_ended() && is_blocked_on_pipe(leader_, pipe); }

int ProcessFamily::kill_solver() {
  kill_group(leader_);
  kill_children(/*spare_guests=*/!guest_groups_.empty());
  return leader_status_;
}

bool ProcessFamily::is_guest(pid_t child) const {
  return child == tester_ || std::ranges::find(guest_groups_, getpgid(child)) != guest_groups_.end();
}

void ProcessFamily::kill_group(pid_t leader) {
  if (leader <= 0) return;
  kill(-leader, SIGKILL);
  kill(leader, SIGKILL);
  reap(leader);
}

// Killing a child hands its own children to us, so this peels the family one generation at a time.
// The kernel's list can miss a process that is being adopted just then; hence more than one look.
// While guests remain, "no children" cannot end the search, and a last, thorough one is still to come.
void ProcessFamily::kill_children(bool spare_guests) {
  const int most_empty_looks = spare_guests ? 2 : 100;
  for (int empty_looks = 0; empty_looks < most_empty_looks;) {
    const pid_t ended = peek_at_ended_child();
    if (ended < 0) return;
    if (ended > 0) reap(ended);
    std::vector<pid_t> children = children_of(getpid());
    std::erase_if(children,
                  [&](pid_t child) { return (spare_guests && is_guest(child)) || kill(child, SIGKILL) != 0; });
    for (const pid_t child : children) reap(child);
    empty_looks = children.empty() ? empty_looks + 1 : 0;
  }
}

void ProcessFamily::reap(pid_t child, int options) {
  const bool counts = !is_guest(child);
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, options, &usage) != child) return;
  if (counts) {
    cpu_ms_ += to_milliseconds(usage.ru_utime) + to_milliseconds(usage.ru_stime);
    peak_kib_ = std::max<std::int64_t>(peak_kib_, usage.ru_maxrss / kMaxRssUnitsPerKib);
  }
  if (child == leader_) {
    leader_status_ = status;
    leader_ = 0;
  } else if (child == tester_) {
    tester_status_ = status;
    tester_ = 0;
  }
}

}  // namespace ahc
