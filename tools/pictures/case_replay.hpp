// Makes the Replay of a case: its answers, and the search that a trace holds.
#pragma once

#include <optional>

#include "pictures/case_on_show.hpp"
#include "visualizer/html_painter.hpp"

namespace ahc {

// Each answer that was not run is judged. The web visualizer needs the answers' texts.
vis::Replay replay_of(const CaseOnShow& shown, const std::optional<Text>& trace, bool keeps_texts);

}  // namespace ahc
