// Runs chunks on machines that SSH reaches, with GNU parallel.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

// `hosts` is what --hosts holds, and `jobs` is for a host that names none. Without it, that is the host's cores.
PoolMaker pool_on_hosts(const std::string& hosts, std::optional<int> jobs);

}  // namespace ahc
