// Takes over a pahcer project with its results: `ahc init --from`.
#pragma once

#include "interop/importing.hpp"
#include "setup/init.hpp"

namespace ahc {

struct PahcerInit {
  std::string name;
  bool can_run;  // no marked line must be corrected first
  std::vector<ImportReport> history;
};

PahcerInit init_from_pahcer(const Workspace& workspace, const InitRequest& request);

}  // namespace ahc
