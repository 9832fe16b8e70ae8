// From the operand of `ahc bundle`, or its --run, to the sources and settings of a solver.
#pragma once

#include <optional>
#include <string>

#include "cli/parts/workspace.hpp"
#include "core/listing.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"

namespace ahc::cli {

// What to bundle, before the command line's strategy and parameters are laid over it.
struct BundleSource {
  std::string problem{};
  std::optional<fs::path> main{};  // none for the problem's built-in solver
  fs::path library = shared_folder() / "solver";
  std::optional<std::string> strategy{};
  KeyValues parameters{};
  KeyValues settings{};                 // the others
  std::string run{};                    // its name, if the sources are a run's
  std::vector<StrategyInfo> listing{};  // to check names against, if the solver is at hand and has one
};

// A run's sources are written out under `scratch`. A problem's build command is run first.
BundleSource choose_bundle_source(const Workspace& workspace, Arguments& arguments, const fs::path& scratch);

}  // namespace ahc::cli
