#include "worker/launch.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "core/settings.hpp"

namespace ahc {
namespace {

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

}  // namespace

pid_t launch(const Command& command, const Limits& limits, const StandardStreams& streams,
             const Descendants& descendants) {
  const std::string failure = "cannot start " + command.words.at(0);
  const std::vector<std::string> environment = environment_with(command.environment);
  std::vector<char*> argv = as_argv(command.words);
  std::vector<char*> envp = as_argv(environment);
  Pipe exec_error;
  // Not vfork or posix_spawn: with those, the child's peak memory starts from the highest that ours has ever been.
  const pid_t child = fork();
  if (child < 0) throw_system_error(failure);
  if (child == 0) {
    descendants.tie_to_worker();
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

}  // namespace ahc
