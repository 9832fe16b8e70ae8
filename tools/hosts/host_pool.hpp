// The workers of several machines, fed through GNU parallel. Judging and storing stay here.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

// `hosts` is what --hosts holds, and `jobs` is for a host that names none. With nothing to run, the pool is local.
PoolMaker pool_on_hosts(const std::string& hosts, std::optional<int> jobs);

}  // namespace ahc
