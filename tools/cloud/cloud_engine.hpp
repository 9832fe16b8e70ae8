// Runs chunks in a cloud, with Lithops. lithops_driver.py is the other side.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

// Without `workers`, there are as many as Lithops is configured for. The pools share the limit and one driver.
PoolMaker pool_in_cloud(const std::string& backend, std::optional<int> workers, double most_core_seconds);

}  // namespace ahc
