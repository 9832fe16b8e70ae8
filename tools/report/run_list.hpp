// The table of `ahc runs`.
#pragma once

#include "store/store.hpp"
#include "support/table.hpp"

namespace ahc {

Table run_list(const Store& store);

}  // namespace ahc
