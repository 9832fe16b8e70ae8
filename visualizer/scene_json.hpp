// Boards and walks as the pages read them (web/scene.js). A step takes about two bits.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string_view>

#include "core/scene.hpp"

namespace ahc::vis {

// {count, alphabet, digits}: the distinct numbers, and for each number its index among them in as few bits as
// will do, lowest first, six bits to a digit from '?' to '~'.
nlohmann::json pack_numbers(std::span<const std::int64_t> numbers);

nlohmann::json board_json(const SceneBoard& board);

nlohmann::json walk_json(const SceneBoard& board, const Walk& walk);

}  // namespace ahc::vis
