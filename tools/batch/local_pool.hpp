// The workers of this machine, one to a thread.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

std::unique_ptr<Pool> make_local_pool(const PoolNeeds& needs);

}  // namespace ahc
