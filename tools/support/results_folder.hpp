// The folders under results/ that hold files: work/, copies/ and replaced/.
#pragma once

#include <functional>

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace ahc {

// Such as 2026-01-02_03-04-05_4321.0, with the process and a count.
std::string unique_name_from_time();

// This process's own folder under results/work, for frozen solvers and the files of running cases.
class WorkFolder : boost::noncopyable {
 public:
  // Also removes the folders that killed processes left there.
  explicit WorkFolder(const std::filesystem::path& parent);
  ~WorkFolder();

  const std::filesystem::path& path() const { return path_; }

  // False once it was deleted or moved, even if a folder of its name has been made again.
  bool is_in_place() const;

 private:
  std::filesystem::path path_;
};

// A folder under results/copies that a solver runs in. What we laid out there is removed afterwards, and what the
// solver wrote stays. After a kill, the next such folder does that.
class KeptFolder {
 public:
  // What `lay_out` makes must work when its folder is moved.
  KeptFolder(const fs::path& results, const std::function<void(const fs::path& folder)>& lay_out);
  ~KeptFolder();

  const fs::path& path() const { return path_; }
  bool is_in_place() const;

 private:
  fs::path path_;
  Descriptor lock_;  // on the list of what we laid out
};

// Where a user's file goes when ahc needs its name: results/replaced/.
// Moves it there unchanged, and says where. The files of one command share a folder, and those that come from one
// folder share the message.
void move_out_of_the_way(const fs::path& file, const fs::path& results);

}  // namespace ahc
