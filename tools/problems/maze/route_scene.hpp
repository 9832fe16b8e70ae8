// An answer file as Scenes, by way of the scorer's replay.
#pragma once

#include <optional>
#include <vector>

#include "core/scene.hpp"
#include "core/text.hpp"
#include "maze/input.hpp"

namespace ahc::maze {

// One for each maze.
std::vector<Scene> scenes_of_answer(const Input& input, const std::optional<Text>& answer);

}  // namespace ahc::maze
