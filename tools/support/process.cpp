#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <mutex>

#include "core/settings.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

// Returns the number of the error, or 0.
int spawn(pid_t& id, const Command& command, int input, int output, ErrorStream errors, Process::Group group) {
  const std::vector<std::string> environment = environment_with(command.environment);
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  if (errors == ErrorStream::kWithOutput) posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  if (errors == ErrorStream::kDiscarded)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  // We ignore these two, and an ignored signal would stay so in the child.
  sigset_t restored;
  sigemptyset(&restored);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&restored, signal);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  const int own_group = group == Process::Group::kOwn ? POSIX_SPAWN_SETPGROUP : 0;
  posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGDEF | own_group));

  const int error = posix_spawnp(&id, command.words.at(0).c_str(), &actions, &attributes, as_argv(command.words).data(),
                                 as_argv(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

}  // namespace

std::vector<char*> as_argv(const std::vector<std::string>& words) {
  auto pointers = mapped(words, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const KeyValues& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    if (!changes.contains(std::string(assignment.substr(0, assignment.find('='))))) entries.emplace_back(assignment);
  }
  for (const auto& [name, value] : changes) entries.push_back(name + "=" + value);
  return entries;
}

Process::Process(const Command& command, ErrorStream errors, Group group) {
  static std::mutex pipes_not_yet_closed_on_exec;
  const std::scoped_lock lock(pipes_not_yet_closed_on_exec);
  Pipe to_child;
  Pipe from_child;
  const int error = spawn(id_, command, to_child.reader.number(), from_child.writer.number(), errors, group);
  if (error != 0) throw InputError({command.words[0]}, "cannot be started: " + std::generic_category().message(error));
  input_ = std::move(to_child.writer);
  output_ = std::move(from_child.reader);
}

bool Process::read_more() {
  std::array<char, 1 << 16> block;
  while (true) {
    const ssize_t count = read(output_.number(), block.data(), block.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    unread_.append(block.data(), static_cast<std::size_t>(count));
    return true;
  }
}

std::optional<std::string> Process::read_line() {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    const std::size_t searched = unread_.size();
    if (!read_more()) return std::nullopt;
    end = unread_.find('\n', searched);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

std::string Process::read_rest() {
  while (read_more()) {
  }
  return std::exchange(unread_, {});
}

int exit_status_from(int wait_status) {
  return WIFSIGNALED(wait_status) ? kSignalledBase + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int Process::wait() {
  if (status_) return *status_;
  input_.close();
  output_.close();
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  status_ = exit_status_from(status);
  return *status_;
}

Captured capture(const Command& command, ErrorStream errors) {
  Process process(command, errors);
  process.close_input();
  std::string output = process.read_rest();
  return {process.wait(), std::move(output)};
}

std::vector<std::string> candidates_on_path(const std::string& name) {
  const char* const path = std::getenv("PATH");
  if (path == nullptr) return {};
  return mapped(split_at(path, ':'), [&](const fs::path& folder) { return (folder / name).string(); });
}

std::optional<std::string> find_on_path(const std::string& name) {
  return first_where(candidates_on_path(name), is_executable);
}

}  // namespace ahc
