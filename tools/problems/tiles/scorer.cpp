#include <utility>

#include "problems/tiles/official.hpp"
#include "support/format.hpp"

namespace ahc::tiles {
namespace {

// Unicode's White_Space, which is what Rust's str::trim removes. A byte-order mark is not among them.
constexpr std::array<std::string_view, 25> kUnicodeSpaces{
    "\t",     "\n",     "\v",     "\f",     "\r",     " ",      "\u0085", "\u00A0", "\u1680",
    "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008",
    "\u2009", "\u200A", "\u2028", "\u2029", "\u202F", "\u205F", "\u3000"};

std::string_view trim_like_rust(std::string_view text) {
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view space : kUnicodeSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string coordinates_of(const Grid& grid, Cell cell) {
  return fmt::format("({}, {})", grid.row_of(cell), grid.column_of(cell));
}

}  // namespace

ScoreDetail compute_score_detail(const Input& input, std::string_view answer) {
  const Grid grid = input.grid();
  ScoreDetail detail;
  detail.tile_counts.resize(input.id_limit());
  detail.tile_counts[input.tile[input.start]] = 1;
  detail.cells.push_back(input.start);

  const std::string_view letters = trim_like_rust(answer);
  for (std::size_t step = 1; step <= letters.size(); ++step) {
    const auto reject = [&](const char* error, std::string explanation) {
      detail.error = error;
      detail.faults.push_back({step, std::move(explanation)});
    };
    const auto direction = direction_of(letters[step - 1]);
    if (!direction) {
      reject("Illegal output", describe_first_character(letters.substr(step - 1)) + " is not U, D, L or R");
      break;
    }
    const Cell from = detail.cells.back();
    const Cell to = grid.neighbour(from, *direction);
    if (to == kNoCell) {
      reject("Out of range", fmt::format("{} from {} leaves the board", letters[step - 1], coordinates_of(grid, from)));
      break;
    }
    detail.cells.push_back(to);
    if (++detail.tile_counts[input.tile[to]] > 1 && detail.error.empty()) {
      reject("Stepped on the same tile twice",
             fmt::format("{} is on tile {}, which is already used", coordinates_of(grid, to), input.tile[to]));
    }
  }
  if (detail.error.empty()) {
    for (const Cell cell : detail.cells) detail.score += input.points[cell];
  }
  return detail;
}

}  // namespace ahc::tiles
