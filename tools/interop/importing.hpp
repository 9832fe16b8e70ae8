// Brings other tools' result files into the database as runs.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "problems/problem.hpp"
#include "store/store.hpp"

namespace ahc {

struct ImportTarget {
  Store& store;
  ProblemKey key;
  const Problem& problem;
  std::function<std::string(const std::string& wanted)> free_name;  // for a run
  std::optional<std::filesystem::path> inputs{};        // the folder that the user names: its NNNN.txt is case NNNN
  std::optional<std::filesystem::path> usual_inputs{};  // for pahcer results that lie far from their config
};

struct ImportReport {
  std::filesystem::path file;
  Run run;
  bool is_new = false;
};

// The file itself, or those in a folder and in its json/, by name.
std::vector<std::filesystem::path> result_files_at(const std::filesystem::path& path);

// All of the files, or none. One that was imported before adds nothing.
std::vector<ImportReport> import_results(const ImportTarget& target, const std::vector<std::filesystem::path>& files);

}  // namespace ahc
