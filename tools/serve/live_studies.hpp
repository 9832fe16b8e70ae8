// The workspace's studies, as the page reads them. Each is read again only when its file has changed.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "tune/stored_study.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

class LiveStudies {
 public:
  void catch_up(const Workspace& workspace);
  std::string version() const;

  nlohmann::json list_json() const;

  // Its trials as a table, the newest first, and as a plot. Throws HttpError, or InputError for a damaged one.
  nlohmann::json study_json(const std::string& name) const;

 private:
  struct Entry {
    std::string version;
    std::optional<StoredStudy> study{};
    std::string fault{};  // if there is no study
  };

  std::map<std::string, Entry> entries_;  // by name
};

}  // namespace ahc
