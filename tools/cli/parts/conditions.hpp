// The options that run, batch, duel and tune take once for all their solvers.
#pragma once

#include <vector>

#include "batch/pool.hpp"
#include "cli/parts/subcommand.hpp"
#include "cli/parts/workspace.hpp"

namespace ahc::cli {

inline const Option kJobsOption{"jobs", "N", "cases at once (default: the number of cores)"};
inline const Option kWhereOption{"where", "CONDITION", "only the cases for which it holds, as in 'N>=30 and M<5'"};

// Those that bear on a single case.
inline const Options kLimitOptions{
    {"time-limit", "SEC", "the judge's limit (default: the problem's; ten times that with --work)"},
    {"work", "N", "have solvers stop after a count of work, so that results repeat"},
    {"memory-limit", "MIB", "default: 1024"},
    {"rng-seed", "N", "the seed of the solvers' random numbers"},
    kSetOption,
};

inline const Options kConditionOptions = join({kLimitOptions, {kJobsOption, kWhereOption}});

Conditions choose_conditions(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments);

int choose_jobs(const Workspace& workspace, const Arguments& arguments);

std::vector<Entrant> entrants_of(const std::vector<FrozenSolver>& solvers, const Conditions& conditions);

}  // namespace ahc::cli
