// Takes `cargo run` apart into a build and a program. Cargo would add its own time to every case, and lock its
// folder against parallel ones.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ahc {

// The paths are relative to the folder that the command runs in.
struct CargoRun {
  std::filesystem::path project;
  std::vector<std::string> build;  // `cargo build` with the same options
  std::filesystem::path program;
  std::vector<std::string> arguments;
};

// Nothing for any other command. With no --bin, the program's name is read from Cargo.toml.
std::optional<CargoRun> split_cargo_run(const std::vector<std::string>& words, const std::filesystem::path& folder);

}  // namespace ahc
