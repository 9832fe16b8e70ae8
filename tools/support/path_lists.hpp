// Many paths in one line of a message.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "support/format.hpp"

namespace ahc {

// More than three of one folder or of one series get one name, such as logs/* or frame*.
inline std::string short_list_of(const std::vector<std::string>& paths) {
  constexpr std::size_t kMostInGroup = 3;
  std::map<std::string, std::vector<std::string>> groups;
  for (const std::string& path : paths) {
    const std::size_t slash = path.find('/');
    groups[path.substr(0, slash != std::string::npos ? slash + 1 : path.find_first_of("0123456789"))].push_back(path);
  }
  std::vector<std::string> names;
  for (auto& [start, members] : groups) {
    if (members.size() > kMostInGroup) members = {start + "*"};
    std::ranges::sort(members);
    names.insert(names.end(), members.begin(), members.end());
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace ahc
