// ahc: finds the subcommand, runs it, and turns what it throws into a message and an exit status.
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <string>
#include <vector>

#include "cli/subcommand.hpp"
#include "support/terminal.hpp"
#include "workspace/solver_job.hpp"

namespace ahc::cli {
namespace {

int run_subcommand(const Subcommand& subcommand, const std::vector<std::string>& words) {
  try {
    Arguments arguments(words, subcommand.options);
    if (!arguments.has("help")) return subcommand.run(arguments);
    std::cout << help_for(subcommand);
    return kExitDone;
  } catch (const UsageError& error) {
    report_error(error.what() + ("\n" + usage_line(subcommand)));
    return kExitBadInput;
  }
}

int dispatch(std::vector<std::string> words) {
  // `ahc --workspace DIR runs` means `ahc runs --workspace DIR`.
  if (words.size() > 2 && words[0] == "--workspace") std::rotate(words.begin(), words.begin() + 2, words.begin() + 3);
  if (words.empty()) {
    std::cerr << overview_help();
    return kExitBadInput;
  }
  if (words[0] == "--version") {
    std::cout << "ahc " AHC_VERSION "\n";
  } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    std::cout << (words.size() > 1 ? help_for(subcommand_named(words[1])) : overview_help());
  } else {
    return run_subcommand(subcommand_named(words[0]), {words.begin() + 1, words.end()});
  }
  return kExitDone;
}

// A reader that has had enough, such as `head`, is no error.
bool has_reader_left() {
  pollfd output{STDOUT_FILENO, POLLOUT, 0};
  return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

}  // namespace
}  // namespace ahc::cli

int main(int argc, char** argv) {
  // A dead worker or a full disk should give an error to report, not a silent end.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  ahc::forget_inherited_settings();
  try {
    const int status = ahc::cli::dispatch({argv + 1, argv + argc});
    if (!std::cout.flush() && !ahc::cli::has_reader_left()) throw std::runtime_error("the output could not be written");
    return status;
  } catch (const std::exception& error) {
    ahc::report_error(ahc::message_of(error));
    return ahc::exit_status_of(error);
  }
}
