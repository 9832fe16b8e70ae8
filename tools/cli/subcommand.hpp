// A subcommand of `ahc` is one file that defines a Registration. Help and completion are made from these.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace ahc::cli {

enum class Topic : std::uint8_t { kDaily, kResults, kCases, kSetUp };

struct Subcommand {
  std::string name;
  Topic topic;
  std::string summary;
  std::string usage;    // after the name
  std::string example;  // after `ahc`
  Options options;
  int (*run)(Arguments&);  // returns the exit status
};

struct Registration {
  explicit Registration(Subcommand subcommand);
};

// By topic, then by name.
const std::vector<Subcommand>& subcommands();

// Throws InputError, with a suggestion, if there is none.
const Subcommand& subcommand_named(const std::string& name);

std::string overview_help();
std::string usage_line(const Subcommand& subcommand);
std::string help_for(const Subcommand& subcommand);

Options join(std::initializer_list<Options> groups);

}  // namespace ahc::cli
