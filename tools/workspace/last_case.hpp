// The case of the latest `ahc run`, kept for a bare `ahc vis`.
#pragma once

#include <optional>
#include <string>

#include "workspace/workspace.hpp"

namespace ahc {

struct LastCase {
  std::string problem;
  KeyValues settings;
  Text input;
  Text answer;
  Result result;
  bool is_before_a_batch = false;
};

void save_last_case(const Workspace& workspace, const LastCase& last);
std::optional<LastCase> load_last_case(const Workspace& workspace);
void note_batch_after_last_case(const Workspace& workspace);

}  // namespace ahc
