// Takes `cargo run` apart into a build and a program. Cargo would add its own time to every case, and lock its
// folder against parallel ones.
#pragma once

#include <span>

#include "build/build_record.hpp"

namespace ahc {

// The paths are relative to the folder that the command runs in.
struct CargoRun {
  fs::path project;
  std::vector<std::string> build;  // `cargo build` with the same options
  std::vector<std::string> arguments;
  std::string name;   // of the program, if an option gives it
  fs::path products;  // the usual folder of programs

  // With no name, it is read from Cargo.toml.
  fs::path program(const fs::path& folder) const;
};

// Nothing for any other command.
std::optional<CargoRun> split_cargo_run(const std::vector<std::string>& words);

// The `cargo run` within a shell command.
struct CargoCommand {
  std::string build;  // a shell command, to run in the workspace
  CargoRun run;
  fs::path folder;
  std::string before;  // the text around `cargo run` and its options
  std::string after;

  // `made` is what the build made; if it is empty, the program is looked for in its usual place.
  std::string with_program(std::span<const Compilation> made, const fs::path& workspace) const;
};

std::optional<CargoCommand> find_cargo_run(const std::string& command);

}  // namespace ahc
