#include "support/interruption.hpp"

#include <unistd.h>

#include <csignal>

#include "core/utf8.hpp"
#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace ahc {
namespace {

std::string parting_words;
fs::path watched_file;
ino_t watched_inode = 0;

void part_and_end(int signal) {
  constexpr std::string_view kGone =
      "\nInterrupted. The database was moved, removed or replaced while it was in use.\n";
  write_all(STDERR_FILENO, inode_of(watched_file) == watched_inode ? std::string_view(parting_words) : kGone);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_interruptions_with(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

}  // namespace

InterruptionNotice::InterruptionNotice(const std::string& text, const std::string& database) {
  watched_file = database;
  watched_inode = inode_of(watched_file);
  parting_words = "\n" + printable(text) + "\n";
  handle_interruptions_with(part_and_end);
}

InterruptionNotice::~InterruptionNotice() { handle_interruptions_with(SIG_DFL); }

}  // namespace ahc
