// `ahc serve` and `ahc vis --web`. Both serve until the process is interrupted.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "pictures/drawing.hpp"

namespace ahc {

inline constexpr int kDefaultPort = 8765;
inline constexpr int kLargestPort = 65535;

struct ServingRequest {
  std::optional<int> port;  // 0 is any free one; so is none, if the default is in use
  std::function<void(const std::string& url)> on_start;
  bool opens_browser;
};

// Both throw InputError if the port that was asked for cannot be had.
void serve_dashboard(const Workspace& workspace, vis::ThemeChoice theme, const ServingRequest& serving);
void serve_case(const Workspace& workspace, const DrawingRequest& request, const ServingRequest& serving);

}  // namespace ahc
