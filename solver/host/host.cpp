#include "host/host.hpp"

#include <unistd.h>

#include <boost/program_options.hpp>
#include <filesystem>
#include <iostream>
#include <string>

namespace ahc::host {
namespace {

namespace po = boost::program_options;

std::vector<ProblemOption> with_common_options(const std::vector<ProblemOption>& own) {
  std::vector<ProblemOption> options{
      {"strategy", setting::kStrategy, "NAME", "the search strategy; --list shows all of them"},
      {"time-limit", setting::kTimeLimit, "SEC", "the time limit; the whole process ends within it"},
      {"work", setting::kWork, "N", "stop after this amount of work instead, so that every run gives the same answer"},
      {"rng-seed", setting::kRngSeed, "N", "the random seed (default: 0)"},
      {"trace", setting::kTrace, "FILE", "record each improved answer, for `ahc vis --trace`"},
  };
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

po::options_description describe(const std::vector<ProblemOption>& options) {
  constexpr unsigned kHelpWidth = 100;
  po::options_description description("Options", kHelpWidth);
  auto add = description.add_options();
  for (const ProblemOption& option : options) {
    if (option.value_name.empty()) {
      add(option.option.c_str(), option.meaning.c_str());
    } else {
      add(option.option.c_str(), po::value<std::string>()->value_name(option.value_name), option.meaning.c_str());
    }
  }
  add("param", po::value<std::vector<std::string>>()->value_name("KEY=VALUE"),
      "set a parameter; you can repeat this option");
  add("list", "print the strategies and their parameters");
  add("version", "print the version");
  add("help,h", "print this help");
  return description;
}

Settings settings_from(const po::variables_map& given, const std::vector<ProblemOption>& options) {
  if (given.contains("time-limit") && given.contains("work")) throw po::error("give --time-limit or --work, not both");
  Settings settings = Settings::of_this_process();
  for (const ProblemOption& option : options) {
    if (!given.contains(option.option)) continue;
    settings.set(option.setting, option.value_name.empty() ? "1" : given[option.option].as<std::string>());
  }
  if (!given.contains("param")) return settings;
  for (const std::string& assignment : given["param"].as<std::vector<std::string>>()) {
    const auto equals = assignment.find('=');
    if (equals == std::string::npos) throw po::error("--param takes KEY=VALUE, not " + quote(assignment));
    settings.set(setting::of_parameter(assignment.substr(0, equals)), assignment.substr(equals + 1));
  }
  return settings;
}

// ahc::param reads its value before main(), so a value from the command line needs a new start.
void restart_if_read_too_early(const Settings& settings, std::span<char*> arguments) {
  bool is_stale = false;
  for (const Parameter& parameter : internal::program_tunables().declared()) {
    const std::string name = setting::of_parameter(parameter.key);
    const std::optional<std::string> wanted = settings.text(name);
    if (!wanted || wanted == internal::program_tunables().settings().text(name)) continue;
    setenv(name.c_str(), wanted->c_str(), 1);
    is_stale = true;
  }
  if (is_stale && execvp(arguments.front(), arguments.data()) != 0) throw po::error("the program cannot start again");
}

}  // namespace

int run_command_line(const Program& program, std::span<char*> arguments) {
  const std::string name = std::filesystem::path(arguments.front()).filename();
  const std::vector<ProblemOption> options = with_common_options(program.options);
  const po::options_description description = describe(options);
  const po::positional_options_description no_positionals;
  try {
    po::variables_map given;
    po::store(po::command_line_parser(static_cast<int>(arguments.size()), arguments.data())
                  .options(description)
                  .positional(no_positionals)
                  .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
                  .run(),
              given);
    if (given.contains("help")) {
      std::cout << "Usage: " << name << " [OPTION]... < INPUT\nExample: " << name << " --strategy "
                << program.strategies.front().name << " < 0000.txt\n\n"
                << description;
    } else if (given.contains("version")) {
      std::cout << name << " " AHC_VERSION "\n";
    } else if (given.contains("list")) {
      std::cout << strategy_table(program.strategies);
    } else {
      const Settings settings = settings_from(given, options);
      restart_if_read_too_early(settings, arguments);
      return program.run(settings);
    }
    return kExitDone;
  } catch (const po::too_many_positional_options_error&) {
    std::cerr << "error: give the input on standard input, for example: " << name << " < 0000.txt\n";
  } catch (const po::error& error) {
    std::cerr << "error: " << printable(error.what()) << "; see " << name << " --help\n";
  }
  return kExitBadInput;
}

}  // namespace ahc::host
