// Writes files where users keep files too, such as out/0000.txt. It remembers what it wrote, and never writes over
// anything else.
#pragma once

#include <memory>

#include "support/files.hpp"

namespace ahc {

class Database;

// Several processes may use a workspace's at once; within a process, one thread at a time.
class OwnFiles {
 public:
  explicit OwnFiles(fs::path results_folder);
  OwnFiles(OwnFiles&& other) noexcept;
  ~OwnFiles();

  // A file in that place that we did not write, or that was edited since, is first moved to results/replaced/.
  void write(const fs::path& file, std::string_view content);

  // The same in two steps, for a file that another process writes for us.
  void make_way_for(const fs::path& file);
  void adopt(const fs::path& file);

  bool is_ours(const fs::path& file);

 private:
  Database& ledger();
  void remember(const fs::path& file, std::string_view content);

  fs::path results_;
  std::unique_ptr<Database> ledger_;  // opened when it is first needed
};

}  // namespace ahc
