// Serves contests' web visualizers. They are someone else's code, so they get an origin of their own: a second port,
// which holds no data. Our page hands them a case through visualizer/web/bridge.js.
#pragma once

#include <ctime>
#include <mutex>

#include "serve/loopback_server.hpp"
#include "visualizer/painters.hpp"
#include "workspace/web_visualizer.hpp"

namespace ahc {

class VisualizerHost {
 public:
  VisualizerHost();

  // Listens only once it is needed, on this port if it is free.
  void prefer_port(int port) { preferred_port_ = port; }

  // Gives the replay the problem's web visualizer, or else a note that says why not.
  void offer(const Workspace& workspace, const std::string& problem, const Text& input, std::optional<Seed> seed,
             vis::Replay& replay);

 private:
  struct Download {
    std::string failure;
    std::time_t failed_at = 0;
  };

  std::string url_for(const Workspace& workspace, const std::string& problem);
  WebPageFiles files_for(const Workspace& workspace, const std::string& setting);
  HttpReply reply_to(const HttpRequest& request);

  std::mutex loading_;
  std::map<std::string, Download> downloads_;  // by URL
  int preferred_port_ = 0;
  std::mutex serving_;
  KeyValues files_;  // by the path of their address
  LoopbackServer server_;
};

}  // namespace ahc
