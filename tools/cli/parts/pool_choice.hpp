// Where a command runs its cases: on this machine, or on those of --hosts.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "batch/pool.hpp"
#include "cli/parts/workspace.hpp"

namespace ahc::cli {

inline const Options kPoolOptions{
    {"hosts", "LIST", "run over SSH: 8/user@host,host2 (: is this machine), or a file of hosts"},
};

// What a host must be able to run before it is given any case.
struct Rehearsal {
  std::span<const Entrant> entrants{};
  std::string input{};
};

// With no entrants to rehearse, it is this machine.
std::unique_ptr<Pool> choose_pool(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments,
                                  int jobs, const Rehearsal& rehearsal = {});

}  // namespace ahc::cli
