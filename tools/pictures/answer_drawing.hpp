// One answer with its verdict and its picture. Replays, reports and the server all draw answers here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "problems/problem.hpp"
#include "store/records.hpp"
#include "visualizer/html_painter.hpp"

namespace ahc {

// In one page. Each picture by a contest's own tool takes a process.
inline constexpr std::size_t kMostOfficialPictures = 200;

vis::Outcome outcome_of(const Result& result);

// Throws InputError if the contest's tools draw nothing.
Text official_picture(const Problem& problem, const Text& input, const std::optional<Text>& answer);

// Gives `shown` its walks, the page of the contest's own tool, or the obstacle. The first answer fills `boards`.
// Throws InputError if the input cannot be read.
void draw_answer(const Problem& problem, const Text& input, const std::optional<Text>& answer,
                 std::vector<SceneBoard>& boards, vis::ShownAnswer& shown);

// The picture's name and `ending` say .html, .svg or .png. Any kind can become a page. Throws UsageError for a
// conversion that would need drawing.
std::string convert_picture(const Text& picture, const std::string& ending);

}  // namespace ahc
