// The workspace's studies. Each is read again only when its file has changed.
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
  const StoredStudy& named(const std::string& name) const;  // throws HttpError, or InputError for a damaged one

 private:
  struct Entry {
    std::string version;
    std::optional<StoredStudy> study{};
    std::string fault{};  // if there is no study
  };

  std::map<std::string, Entry> entries_;  // by name
};

}  // namespace ahc
