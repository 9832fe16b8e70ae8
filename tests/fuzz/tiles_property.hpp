// Laws of the tiles reader and scorer.
#pragma once

#include <algorithm>
#include <string_view>

#include "fuzz/property.hpp"
#include "problems/tiles/official.hpp"
#include "tiles/input.hpp"

namespace ahc::fuzz {

// Returns whether the input was read.
inline bool check_tiles(std::string_view bytes) {
  const Case given = split_case(bytes);
  const auto input = unless_refused(given.input.name, [&] { return tiles::parse_input(given.input); });
  if (!input) return false;
  require(tiles::parse_input({"again.txt", tiles::to_text(*input)}) == *input, "a board reads back as written");
  require(tiles::parse_input(with_bom_and_crlf(given.input)) == *input, "line ends do not change a board");

  const tiles::ScoreDetail detail = tiles::compute_score_detail(*input, given.answer.content);
  require(detail.error.empty() == detail.faults.empty(), "a rejected answer has a fault, and no other has");
  for (const tiles::Fault& fault : detail.faults) {
    require(printable(fault.explanation) == fault.explanation, "a fault is safe to print");
  }
  if (!detail.error.empty()) return true;
  int points = 0;
  for (const Cell cell : detail.cells) points += input->points.at(cell);
  require(points == detail.score, "the score is the points of the cells walked");
  require(std::ranges::max(detail.tile_counts) == 1, "an accepted walk steps on no tile twice");
  return true;
}

}  // namespace ahc::fuzz
