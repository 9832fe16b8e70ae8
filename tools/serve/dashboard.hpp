// What `ahc serve` answers: the page of `ahc report`, and that page's data. visualizer/web/sources.js asks for it.
#pragma once

#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "serve/live_runs.hpp"
#include "serve/live_studies.hpp"
#include "serve/visualizer_host.hpp"
#include "visualizer/theme.hpp"

namespace ahc {

class Dashboard {
 public:
  // Reads the history, so that the first view is quick. Throws InputError if the workspace cannot be read.
  Dashboard(Workspace workspace, vis::ThemeChoice theme, VisualizerHost& host);

  bool is_empty() const { return runs_.runs().empty(); }  // before it serves
  HttpReply reply_to(const HttpRequest& request);

 private:
  nlohmann::json data_for(const HttpRequest& request);
  std::vector<Run> runs_named(const std::string& list) const;
  nlohmann::json pulse() const;
  nlohmann::json leaderboard_view(const Workspace& workspace, const HttpRequest& request);
  nlohmann::json scores_view(const Workspace& workspace, const std::vector<Run>& runs);
  nlohmann::json report_view(const Workspace& workspace, const std::vector<Run>& runs);

  Workspace workspace_;
  VisualizerHost& host_;
  std::string page_;
  std::mutex mutex_;  // for the two below
  LiveRuns runs_;
  LiveStudies studies_;
};

}  // namespace ahc
