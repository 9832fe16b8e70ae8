// Helper programs that are trusted to behave: git, a build, the worker. Solvers are run by the worker instead.
#pragma once

#include <sys/types.h>

#include "support/descriptor.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

// A program and its arguments. No shell reads them; the program is looked up on PATH.
struct Command {
  std::vector<std::string> words;
  std::string folder{};     // where it runs; empty for here
  KeyValues environment{};  // added to ours
};

// Words for exec: pointers into `words`, then a null.
std::vector<char*> as_argv(const std::vector<std::string>& words);

// This process's environment as NAME=VALUE entries, with `changes` made.
std::vector<std::string> environment_with(const KeyValues& changes);

// An exit status above this stands for the signal that is so far above it, as in a shell.
inline constexpr int kSignalledBase = 128;

// From what waitpid() reports.
int exit_status_from(int wait_status);

enum class ErrorStream : std::uint8_t { kOurs, kWithOutput, kDiscarded };

// A running program, with pipes to its standard input and from its standard output.
class Process {
 public:
  // In a group of its own, it is spared the terminal's Ctrl-C, and should end when its input does.
  enum class Group : std::uint8_t { kOurs, kOwn };

  // Throws InputError if the program cannot be started.
  explicit Process(const Command& command, ErrorStream errors = ErrorStream::kOurs, Group group = Group::kOurs);
  ~Process() { wait(); }

  // False if the program no longer reads.
  bool write(std::string_view bytes) const { return write_all(input_.number(), bytes); }
  void close_input() { input_.close(); }

  // Without its line feed. Nothing at the end of the output, also if a line was cut there.
  std::optional<std::string> read_line();
  std::string read_rest();

  // Closes both pipes and waits. Returns the exit status, or kSignalledBase plus the signal.
  int wait();

 private:
  bool read_more();

  pid_t id_ = -1;
  Descriptor input_;
  Descriptor output_;
  std::string unread_;
  std::optional<int> status_;
};

struct Captured {
  int status;
  std::string output;
};

// Runs a program to its end with an empty input.
Captured capture(const Command& command, ErrorStream errors = ErrorStream::kOurs);

// That name in each folder of PATH, in their order, whether or not the file exists.
std::vector<std::string> candidates_on_path(const std::string& name);

// The file that a shell would run for a name without a slash.
std::optional<std::string> find_on_path(const std::string& name);

}  // namespace ahc
