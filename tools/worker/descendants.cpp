#include "worker/descendants.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#endif

#include "core/settings.hpp"

namespace ahc {
namespace {

class PosixDescendants final : public Descendants {
 public:
  void tie_to_worker() const override {}
  std::vector<pid_t> children() const override { return {}; }
  std::int64_t resident_kib_below(pid_t /*root*/) const override { return 0; }
  bool is_waiting_to_read(pid_t /*root*/, int /*pipe*/) const override { return false; }
};

#ifdef __linux__
class LinuxDescendants final : public Descendants {
 public:
  LinuxDescendants() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

  void tie_to_worker() const override { prctl(PR_SET_PDEATHSIG, SIGKILL); }

  std::vector<pid_t> children() const override { return children_of(getpid()); }

  std::int64_t resident_kib_below(pid_t root) const override {
    std::int64_t total = 0;
    for (const pid_t process : tree_of(root)) total += resident_kib(process);
    return total;
  }

  bool is_waiting_to_read(pid_t root, int pipe) const override {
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

 private:
  static std::vector<pid_t> tree_of(pid_t root) {
    std::vector<pid_t> tree{root};
    for (std::size_t next = 0; next < tree.size(); ++next) {
      for (const pid_t child : children_of(tree[next])) tree.push_back(child);
    }
    return tree;
  }

  static std::filesystem::path proc_folder(pid_t process) { return "/proc/" + std::to_string(process); }

  // The kernel lists children by thread. A process may vanish at any point of this.
  static std::vector<pid_t> children_of(pid_t process) {
    std::vector<pid_t> children;
    std::error_code vanished;
    for (std::filesystem::directory_iterator thread(proc_folder(process) / "task", vanished), end; thread != end;
         thread.increment(vanished)) {
      std::ifstream list(thread->path() / "children");
      for (pid_t child = 0; list >> child;) children.push_back(child);
    }
    return children;
  }

  static std::int64_t resident_kib(pid_t process) {
    std::int64_t mapped_pages = 0;
    std::int64_t resident_pages = 0;
    std::ifstream(proc_folder(process) / "statm") >> mapped_pages >> resident_pages;
    return resident_pages * (sysconf(_SC_PAGESIZE) / 1024);
  }
};
#endif

}  // namespace

std::unique_ptr<Descendants> watch_descendants() {
#ifdef __linux__
  if (!Settings::of_this_process().flag("AHC_WORKER_POSIX")) return std::make_unique<LinuxDescendants>();
#endif
  return std::make_unique<PosixDescendants>();
}

}  // namespace ahc
