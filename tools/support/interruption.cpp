#include "support/interruption.hpp"

#include <unistd.h>

#include <csignal>

#include "core/utf8.hpp"
#include "support/descriptor.hpp"

namespace ahc {
namespace {

std::string parting_words;

void part_and_end(int signal) {
  write_all(STDERR_FILENO, parting_words);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_interruptions_with(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

}  // namespace

InterruptionNotice::InterruptionNotice(const std::string& text) {
  parting_words = "\n" + printable(text) + "\n";
  handle_interruptions_with(part_and_end);
}

InterruptionNotice::~InterruptionNotice() { handle_interruptions_with(SIG_DFL); }

}  // namespace ahc
