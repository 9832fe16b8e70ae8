// The one offline page of `ahc report`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "visualizer/theme.hpp"
#include "workspace/run_names.hpp"

namespace ahc {

struct ReportRequest {
  ComparisonRequest comparison;
  std::optional<std::string> condition;  // the filter as it was written, for the title
  vis::ThemeChoice theme;
  std::size_t most_picture_bytes;
};

// It has as many cases' pictures as fit, from the case with the worst result up.
std::string report_page(const Workspace& workspace, const ReportRequest& request);

}  // namespace ahc
