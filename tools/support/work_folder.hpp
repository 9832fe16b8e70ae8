// This process's own folder under results/work, for frozen solvers and the files of running cases.
#pragma once

#include <filesystem>
#include <string>

namespace ahc {

// Such as 2026-01-02_03-04-05_4321.0, with the process and a count.
std::string unique_name_from_time();

class WorkFolder {
 public:
  // Also removes the folders that killed processes left there.
  explicit WorkFolder(const std::filesystem::path& parent);
  ~WorkFolder();
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // False once it was deleted or moved, even if a folder of its name has been made again.
  bool is_in_place() const;

 private:
  std::filesystem::path path_;
};

}  // namespace ahc
