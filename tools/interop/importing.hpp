// Brings other tools' result files into the database as runs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <vector>

#include "workspace/workspace.hpp"

namespace ahc {

struct ImportRequest {
  ProblemRequest problem{};
  std::vector<std::filesystem::path> files{};
  std::optional<std::filesystem::path> inputs{};  // a folder whose NNNN.txt is case NNNN
};

struct ImportReport {
  std::filesystem::path file;
  Run run;
  bool is_new;
  std::size_t rounded_scores;
};

// The file itself, or those in a folder and in its json/, by name.
std::vector<std::filesystem::path> result_files_at(const std::filesystem::path& path);

// All of the files, or none. One that was imported before adds nothing.
std::vector<ImportReport> import_results(const Workspace& workspace, const ImportRequest& request);

}  // namespace ahc
