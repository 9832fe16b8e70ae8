#include "cli/subcommand.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "core/spelling.hpp"
#include "problems/registry.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

std::vector<Subcommand>& registered_subcommands() {
  static std::vector<Subcommand> all;
  return all;
}

constexpr EnumNames<Topic, 4> kTopicTitles{"topic", {"Every day", "Results", "Cases", "Setting up"}};

// What the capitals in `text` stand for.
std::string glossary_for(const std::string& text) {
  const std::array<std::pair<std::string, std::string>, 4> terms{{
      {"PROBLEM",
       fmt::format("{}, or a contest that you added with ahc init", fmt::join(built_in_problem_names(), ", "))},
      {"SET", "seeds: a range (0-99, including 99), a list (3,7,10-19) or a file (@seeds.txt)"},
      {"SOLVER", "--strategy NAME, --cmd 'COMMAND' or --run RUN; then any number of --param KEY=VALUE"},
      {"RUN", "a name, an id, last, prev, last~3 or best; for several runs, also a range of ids (10-15)"},
  }};
  std::string glossary;
  for (const auto& [term, meaning] : terms) {
    if (text.find(term) != std::string::npos) glossary += fmt::format("  {:<8} {}\n", term, meaning);
  }
  return glossary.empty() ? "" : "\n" + glossary;
}

}  // namespace

Registration::Registration(Subcommand subcommand) {
  subcommand.options.push_back(
      {"workspace", "DIR", "the workspace's folder (default: the nearest folder that has ahc.toml)"});
  subcommand.options.push_back({"help", "", "print this help", false, 'h'});
  std::vector<Subcommand>& all = registered_subcommands();
  all.push_back(std::move(subcommand));
  std::ranges::sort(all, {}, [](const Subcommand& each) { return std::tie(each.topic, each.name); });
}

const std::vector<Subcommand>& subcommands() { return registered_subcommands(); }

const Subcommand& subcommand_named(const std::string& name) { return find_named("command", subcommands(), name); }

Options join(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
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

}  // namespace ahc::cli
