#include "problems/maze/recipe_settings.hpp"

#include <algorithm>
#include <vector>

#include "maze/reader.hpp"
#include "problems/problem_settings.hpp"
#include "support/format.hpp"

namespace ahc::maze {
namespace {

constexpr int kSmallestMazeSize = 3;
constexpr int kUsualVaultSize = 81;  // as in Advent of Code 2019, day 18
constexpr int kLargestMazeSize = 5000;
static_assert(kLargestMazeSize * kLargestMazeSize <= kMostCells);

// What each judge's own cases are like.
Recipe typical_recipe(const Format& format) {
  Recipe recipe{.format = format, .size = 200, .style = Style::kOpen, .walls = 0.25, .cycles = 10, .kinds = 5};
  if (format.name == "gems") recipe.portals = 4;
  if (format.name == "anykey") recipe.kinds = 1;
  if (!format.doors.empty()) {
    recipe.size = 49;
    recipe.style = Style::kCycles;
    recipe.kinds = 6;
  }
  return recipe;
}

const std::vector<std::string>& style_names() {
  static const std::vector<std::string> names{"open", "corridors", "cycles", "vault"};
  return names;
}

const std::string& name_of(Style style) { return style_names()[static_cast<std::size_t>(style)]; }

}  // namespace

Recipe recipe_from(const KeyValues& given) {
  using Count = IntegerParameter;
  ProblemSettings reader(given);
  const Format& format = format_named(
      reader.read(ChoiceParameter{"format", format_names().front(), format_names(), "the judge's format"}));
  Recipe recipe = typical_recipe(format);
  const std::string style = reader.read(ChoiceParameter{"style", name_of(recipe.style), style_names(), "the walls"});
  recipe.style = static_cast<Style>(std::ranges::find(style_names(), style) - style_names().begin());
  const bool is_vault = recipe.style == Style::kVault;
  recipe.size = reader.read(Count{"size", is_vault ? kUsualVaultSize : recipe.size,
                                  is_vault ? kSmallestVaultSize : kSmallestMazeSize, kLargestMazeSize,
                                  "the number of cells on each side"});
  recipe.walls = reader.read_if(recipe.style == Style::kOpen, "style=open",
                                RealParameter{"walls", recipe.walls, 0, 1, "the fraction of cells that are walls"});
  recipe.cycles =
      reader.read_if(recipe.style == Style::kCycles, "style=cycles",
                     Count{"cycles", recipe.cycles, 0, kMostCells, "walls that are removed to make cycles"});

  const bool has_doors = !format.doors.empty();
  const int most_kinds = static_cast<int>(format.keys.size());
  recipe.kinds = reader.read(Count{"kinds", is_vault ? most_kinds : recipe.kinds, 1, most_kinds, "kinds of key"});
  recipe.keys = reader.read(Count{"keys", recipe.kinds * (has_doors ? 1 : 3), 0, kMostCells, "keys of all kinds"});
  recipe.doors = reader.read_if(has_doors, "format=allkeys and format=boj1194",
                                Count{"doors", std::min(recipe.kinds, recipe.keys), 0, kMostCells, "doors"});
  recipe.portals = reader.read_if(format.portal != Format::kAbsent, "format=gems",
                                  Count{"portals", recipe.portals, 0, kMostCells, "portals"});
  recipe.needed = reader.read_if(format.quota == Quota::kInHeader, "format=gems",
                                 Count{"needed", std::min(recipe.kinds, recipe.keys), 0, most_kinds, "K"});
  reader.refuse_the_rest();
  return recipe;
}

std::string to_string(const Recipe& recipe) {
  return fmt::format("format={} size={} style={} walls={} cycles={} kinds={} keys={} doors={} portals={} needed={}",
                     recipe.format.name, recipe.size, name_of(recipe.style), recipe.walls, recipe.cycles, recipe.kinds,
                     recipe.keys, recipe.doors, recipe.portals, recipe.needed);
}

}  // namespace ahc::maze
