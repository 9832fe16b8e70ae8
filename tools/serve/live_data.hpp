// The workspace's runs and studies in memory, kept up with their files at a small cost, however long the history is.
#pragma once

#include <chrono>
#include <ctime>

#include "stats/history.hpp"
#include "tune/stored_study.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

class LiveRuns {
 public:
  // Opens the database only if it has changed, and never keeps it open: git or the user may replace it.
  void catch_up(const Workspace& workspace);

  // Changes whenever something that is shown of the runs may have.
  std::size_t revision() const { return revision_; }

  const std::vector<Run>& runs() const { return runs_; }  // oldest first

  // By its id, its name or "best". Throws HttpError.
  const Run& named(const Workspace& workspace, const std::string& word);

  const History& history_like(const Workspace& workspace, const Run& run);
  const History& history_of_problem(const Workspace& workspace, const std::string& problem);  // which has a run

  // "anneal: 120 of 2000 cases", for each unfinished run that has grown lately.
  std::vector<std::string> batches_at_work() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Growth {
    std::string name;
    std::size_t finished;
    std::size_t planned;
    std::time_t latest;
  };

  bool note_growth();
  void reconsider_bests();

  std::string version_ = "unread";
  std::size_t revision_ = 0;
  std::vector<Run> runs_;
  std::list<History> histories_;
  std::map<RunId, Growth> unfinished_;
  RunId newest_ = 0;
  bool are_bests_stale_ = false;
  Clock::time_point bests_due_;
};

// Each study is read again only when its file has changed.
class LiveStudies {
 public:
  void catch_up(const Workspace& workspace);
  std::string version() const;

  nlohmann::json list_json() const;

  // Throws HttpError, or InputError for a damaged one.
  nlohmann::json study_json(const std::string& name) const;

 private:
  struct Entry {
    std::string version;
    bool is_running = false;
    std::optional<StoredStudy> study{};
    std::string fault{};  // if there is no study
  };

  std::map<std::string, Entry> entries_;  // by name
};

}  // namespace ahc
