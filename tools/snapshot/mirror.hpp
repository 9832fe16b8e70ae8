// Where a snapshot runs: a tree in which its files are copies, and all else links to the real file system.
#pragma once

#include <memory>
#include <set>
#include <string>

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

 private:
  void hand_back_files() const;

  std::shared_ptr<const Snapshot> snapshot_;
  FileTree tree_;
};

}  // namespace ahc
