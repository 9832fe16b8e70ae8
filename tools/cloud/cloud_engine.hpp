// Runs chunks in a cloud, with Lithops. lithops_driver.py is the other side.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

struct CloudRequest {
  std::string backend;
  std::optional<int> workers{};  // by default, as Lithops is configured
  double most_core_seconds = 0;  // of the whole command
};

// Its pools share one driver, which ends with the last copy of it.
PoolMaker pool_in_cloud(const CloudRequest& request);

}  // namespace ahc
