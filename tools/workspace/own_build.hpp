// The compiler call behind a problem's own solver, and commands that use a changed one in its place.
#pragma once

#include "build/compiler_call.hpp"
#include "build/solver_build.hpp"
#include "config/config.hpp"

namespace ahc {

struct OwnBuild {
  ParsedCall call;
  fs::path main;  // absolute; for Cargo, the manifest
};

// A build that is not one compiler call is run, to see its calls.
std::optional<OwnBuild> own_build(const ProblemConfig& config, const BuildSite& site);

fs::path manifest_of(const ParsedCall& cargo);

// Sets `build` and `solver`. The solver keeps its arguments if its command starts the program that `usual` makes.
// The program's path is relative to `workspace`, if that is given. `variables` go before a call of Cargo.
void use_call(ProblemConfig& config, const ParsedCall& usual, ParsedCall call, const fs::path& workspace = {},
              const std::string& variables = "");

}  // namespace ahc
