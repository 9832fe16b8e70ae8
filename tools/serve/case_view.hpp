// One case of a run, as the dashboard's dialog reads it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "serve/visualizer_host.hpp"
#include "visualizer/html_painter.hpp"

namespace ahc {

// Gives the replay the problem's web visualizer, or else a note that says why not.
void offer_web_visualizer(const Workspace& workspace, VisualizerHost& host, const std::string& problem,
                          const Text& input, std::optional<Seed> seed, vis::Replay& replay);

// The case is the first run's, and any other run stands beside it. With a host, the web visualizer is preferred to
// pictures. Whatever cannot be drawn is explained, and the verdict and standard error are still given.
nlohmann::json case_view(const Workspace& workspace, const std::vector<Run>& runs, const std::string& label,
                         VisualizerHost* host);

}  // namespace ahc
