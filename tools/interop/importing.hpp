// Brings other tools' result files into the database as runs.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

struct ImportRequest {
  ProblemRequest problem{};
  std::vector<std::filesystem::path> files{};
  std::optional<std::filesystem::path> inputs{};  // a folder whose NNNN.txt is case NNNN
  std::filesystem::path pahcer_inputs{};          // with {SEED04}; by default from the pahcer_config.toml above a file
};

struct ImportReport {
  std::filesystem::path file;
  std::optional<Run> run{};  // none if the file was refused, or has only best scores that are reached here already
  std::size_t added_cases = 0;
  std::string refusal{};
  std::string left_out{};  // says which cases have no input, if any
};

// The file itself, or those in a folder and in its json/, by name. pahcer's best scores and standings come last.
std::vector<std::filesystem::path> result_files_at(const std::filesystem::path& path);

// Each file by itself, so that a bad one holds up no other. One that was imported before adds only the cases that
// were left out then.
std::vector<ImportReport> import_results(const Workspace& workspace, const ImportRequest& request);

}  // namespace ahc
