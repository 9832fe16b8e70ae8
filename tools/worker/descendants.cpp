#include "worker/descendants.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "core/settings.hpp"
#include "support/files.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace ahc {
namespace {

bool uses_linux = false;

fs::path proc_folder(pid_t process) { return "/proc/" + std::to_string(process); }

std::vector<pid_t> tree_of(pid_t root) {
  if (!uses_linux) return {};
  std::vector<pid_t> tree{root};
  for (std::size_t next = 0; next < tree.size(); ++next) {
    for (const pid_t child : children_of(tree[next])) tree.push_back(child);
  }
  return tree;
}

}  // namespace

void adopt_orphans() {
#ifdef __linux__
  uses_linux = !Settings::of_this_process().flag("AHC_WORKER_POSIX");
  if (uses_linux) prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

void die_with_parent() {
#ifdef __linux__
  if (uses_linux) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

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

}  // namespace ahc
