// An answer file as a Scene, by way of the scorer's replay.
#pragma once

#include <optional>

#include "core/scene.hpp"
#include "core/text.hpp"
#include "maze/input.hpp"

namespace ahc::maze {

// Of a file with several mazes: the first whose answer is wrong, or else the first.
Scene scene_of_answer(const Input& input, const std::optional<Text>& answer);

}  // namespace ahc::maze
