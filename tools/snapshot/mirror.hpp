// Where a snapshot runs: a tree in which its files are copies, and all else links to the real file system.
#pragma once

#include <sys/types.h>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "problems/problem.hpp"
#include "snapshot/stored_files.hpp"
#include "store/records.hpp"

namespace ahc {

// Writes the copies alone, as a host gets them.
void write_copies(const Snapshot& snapshot, const FileTree& tree);

// Runs the solver from the copies in `tree`, in the real workspace unless `is_in_tree`.
Job job_from_copies(const FrozenSolver& solver, const FileTree& tree, bool is_in_tree, const Conditions& conditions,
                    const Problem& problem);

// Also adds the links, so that imports and data files resolve as in the shell.
void lay_out_mirror(const FrozenSolver& solver, const FileTree& tree);

// A mirror for as long as this lives. The files that the solver wrote in it are then moved to their real places.
class Mirror {
 public:
  Mirror(const FrozenSolver& solver, FileTree tree);
  ~Mirror();
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;

  // Precondition: `solver` has this mirror's snapshot.
  Job job(const FrozenSolver& solver, const Conditions& conditions, const Problem& problem) const {
    return job_from_copies(solver, tree_, solver.spec.runs_in_frozen_folder, conditions, problem);
  }

  // Shows new data files in the workspace at once, so that an interruption loses none. It is cheap if there are none.
  void publish_new_files();

 private:
  std::vector<fs::path> files_in_tree();  // other than links and caches
  void hand_back_files();

  std::shared_ptr<const Snapshot> snapshot_;
  FileTree tree_;
  std::map<fs::path, const StoredFile*> copies_;  // by their places in the tree
  std::mutex mutex_;
  std::map<fs::path, fs::file_time_type> folder_times_;  // when the tree was last listed
  std::map<fs::path, ino_t> published_;
};

}  // namespace ahc
