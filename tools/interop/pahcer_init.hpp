// Takes over a pahcer project with its results: `ahc init --from`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "interop/importing.hpp"

namespace ahc {

// What is not set is as in pahcer's config.
struct PahcerInitRequest {
  std::filesystem::path config;
  std::optional<std::string> name{};
  std::optional<Objective> objective{};
  std::optional<double> time_limit{};
  KeyValues settings{};
  std::optional<std::string> web_visualizer{};
};

struct PahcerInit {
  std::string name;
  bool can_run;  // no marked line must be corrected first
  std::vector<ImportReport> history;
};

PahcerInit init_from_pahcer(const Workspace& workspace, const PahcerInitRequest& request);

}  // namespace ahc
