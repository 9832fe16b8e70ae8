// One answer with its verdict and its picture. Replays, reports and the server all draw answers here.
#pragma once

#include <optional>
#include <vector>

#include "problems/problem.hpp"
#include "store/records.hpp"
#include "visualizer/html_painter.hpp"

namespace ahc {

vis::Outcome outcome_of(const Result& result);

// Throws InputError if the contest's tools draw nothing.
Text official_picture(const Problem& problem, const Text& input, const std::optional<Text>& answer);

// Gives `shown` its walks, the page of the contest's own tool, or the obstacle. The first answer fills `boards`.
// Throws InputError if the input cannot be read.
void draw_answer(const Problem& problem, const Text& input, const std::optional<Text>& answer,
                 std::vector<SceneBoard>& boards, vis::ShownAnswer& shown);

}  // namespace ahc
