// Freezes the files that a solver's command names, and later runs the command from those copies.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "problems/problem.hpp"
#include "store/records.hpp"
#include "support/process.hpp"

namespace ahc {

inline constexpr std::size_t kMostFrozenBytes = 512 * kMebibyte;

// Copies the words of spec.command that name files outside the system's folders, and the files and folders in
// `listed`. Notes the program and its hash. Throws InputError if the program is missing.
FrozenSolver freeze(SolverSpec spec, const std::filesystem::path& workspace, const std::vector<std::string>& listed);

// Whether a frozen file has the name of this setting in it, as that of any solver that heeds the setting does.
bool mentions_setting(const FrozenSolver& solver, const std::string& name);

// Where frozen files lie while they run: at their own absolute paths, under `folder`.
class FrozenFolder {
 public:
  FrozenFolder(std::filesystem::path workspace, std::filesystem::path folder)
      : workspace_(std::move(workspace)), folder_(std::move(folder)) {}

  void write(const FrozenSolver& solver) const;

  // Also links in what lay beside each frozen file, so that a script still finds its modules. Those are not frozen.
  void lay_out(const FrozenSolver& solver) const;

  // The solver's command with each frozen word replaced by its copy.
  std::string command_line(const FrozenSolver& solver) const;

  // Precondition: the solver is laid out.
  Job job(const FrozenSolver& solver, const Conditions& conditions, const Problem& problem) const;

  // Where the copy of a path lies. The path is absolute, or relative to the workspace.
  std::filesystem::path place_of(const std::filesystem::path& path) const;

 private:
  std::filesystem::path workspace_;
  std::filesystem::path folder_;
};

}  // namespace ahc
