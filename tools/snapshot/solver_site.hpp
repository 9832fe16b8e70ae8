// Where a solver runs: in the real workspace while that has its code, and otherwise in a private copy of its snapshot.
// Nothing is ever copied back. Several threads may use a site at once.
#pragma once

#include <mutex>

#include "snapshot/code_watch.hpp"
#include "snapshot/private_copy.hpp"
#include "support/results_folder.hpp"

namespace ahc {

class SolverSite {
 public:
  enum class Use : std::uint8_t { kOneCase, kManyCases };

  struct Start {
    Command command;
    std::shared_ptr<const KeptFolder> copy{};  // of the program, or of all
    bool is_private = false;
    Unsaved unsaved{};
  };

  SolverSite(FrozenSolver solver, fs::path workspace, Use use);

  Start start() const;

  // A private copy with today's version of every file that was not saved. Only to learn why a case failed.
  Start with_todays_files();

  // After a case. False if its code may have changed meanwhile: the case must then run again, from a new start.
  bool confirm(const Start& used);

 private:
  bool watch_saved_code();
  Start in_new_copy(bool links_all = false) const;
  void move_to_private_copy(const std::string& opening);

  FrozenSolver solver_;
  fs::path workspace_;
  mutable std::mutex mutex_;
  Start start_;
  std::optional<Start> with_todays_files_;
  std::optional<CodeWatch> watch_;
  bool rewrites_itself_ = false;
};

}  // namespace ahc
