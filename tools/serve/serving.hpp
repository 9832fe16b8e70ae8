// `ahc serve` and `ahc vis --web`. Both serve until the process is interrupted.
#pragma once

#include "pictures/drawing.hpp"
#include "serve/visualizer_host.hpp"

namespace ahc {

inline constexpr int kDefaultPort = 8765;
inline constexpr int kLargestPort = 65535;

struct ServingRequest {
  std::optional<int> port;  // 0 is any free one; so is none, if the default is in use
  bool opens_browser;
};

// Takes a port, calls `prepare`, prints the address and the note that `prepare` gave, and serves.
// Throws InputError if the port that was asked for cannot be had.
void serve_site(const Workspace& workspace, const ServingRequest& serving, VisualizerHost& host,
                LoopbackServer::Handler handler, const std::function<std::string()>& prepare);

void serve_dashboard(const Workspace& workspace, vis::ThemeChoice theme, const ServingRequest& serving);
void serve_case(const Workspace& workspace, const DrawingRequest& request, const ServingRequest& serving);

}  // namespace ahc
