// ahc: finds the subcommand, runs it or prints its help, and turns what it throws into a message and an exit status.
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "problems/registry.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

constexpr EnumNames<Topic, 4> kTopicTitles{"topic", {"Every day", "Results", "Cases", "Setting up"}};

// What the capitals in `text` stand for.
std::string glossary_for(const std::string& text) {
  const std::array<std::pair<std::string, std::string>, 4> terms{{
      {"PROBLEM",
       fmt::format("{}, or a contest that you added with ahc init", fmt::join(built_in_problem_names(), ", "))},
      {"SET", "seeds: a range (0-99, including 99), a list (3,7,10-19) or a file (@seeds.txt, @input.csv)"},
      {"SOLVER", "--strategy NAME, --main FILE, --cmd 'COMMAND' or --run RUN; then any --param KEY=VALUE"},
      {"RUN", "a name, an id, last, prev, last~3 or best; for several runs, also a range of ids (10-15)"},
  }};
  std::string glossary;
  for (const auto& [term, meaning] : terms) {
    if (text.find(term) != std::string::npos) glossary += fmt::format("  {:<8} {}\n", term, meaning);
  }
  return glossary.empty() ? "" : "\n" + glossary;
}

std::string overview_help() {
  std::string text = "A workspace for AtCoder heuristic contests.\n\nUsage: ahc COMMAND [OPTION]...\n";
  const Subcommand* previous = nullptr;
  for (const Subcommand& subcommand : subcommands()) {
    if (previous == nullptr || previous->topic != subcommand.topic)
      text += "\n" + kTopicTitles[subcommand.topic] + ":\n";
    text += fmt::format("  {:<11} {}\n", subcommand.name, subcommand.summary);
    previous = &subcommand;
  }
  return text +
         "\nTo see a command's options and an example, run `ahc COMMAND --help`.\nTo see the version, run `ahc "
         "--version`.\n";
}

std::string usage_line(const Subcommand& subcommand) {
  return fmt::format("Usage: ahc {} {}", subcommand.name, subcommand.usage);
}

std::string help_for(const Subcommand& subcommand) {
  return fmt::format("ahc {}: {}\n\n{}\nExample: ahc {}\n{}\n{}", subcommand.name, subcommand.summary,
                     usage_line(subcommand), subcommand.example, glossary_for(subcommand.usage),
                     describe_options(subcommand.options));
}

int fail_with(const std::string& message, int status, const std::string& advice = "") {
  report_error(message + advice);
  print_json({{"error", message}, {"status", status}});
  flush_output();
  return status;
}

int run_subcommand(const Subcommand& subcommand, const std::vector<std::string>& words) {
  try {
    Arguments arguments(words, subcommand.options);
    std::error_code gone;
    introduce_command(subcommand.name + " in " + fs::current_path(gone).filename().native(), show_wait);
    if (!arguments.has("help")) return subcommand.run(arguments);
    std::cout << help_for(subcommand);
    print_json({{"help", help_for(subcommand)}});
    return kExitDone;
  } catch (const UsageError& error) {
    return fail_with(error.what(), kExitBadInput, "\n" + usage_line(subcommand));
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
    // Before the words are parsed, so that a mistake in them is JSON too.
    if (std::ranges::count(words, "--json") > 0) print_only_json();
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
    if (!ahc::cli::flush_output() && !ahc::cli::has_reader_left())
      throw std::runtime_error("the output could not be written");
    return status;
  } catch (const std::exception& error) {
    return ahc::cli::fail_with(std::string(ahc::message_of(error)), ahc::exit_status_of(error));
  }
}
