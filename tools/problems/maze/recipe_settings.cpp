// The maze's `--set` values. Their defaults and ranges depend on the format.
#include <algorithm>
#include <array>

#include "maze/reader.hpp"
#include "problems/maze/generator.hpp"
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

constexpr std::array kStyleNames{"open", "corridors", "cycles", "vault"};

// A later setting's default may depend on an earlier one's value.
Recipe declared_recipe(Tunables& tunables, const KeyValues& given) {
  const auto only_if = [&](bool applies, const char* which, auto& field) {
    const std::string& key = tunables.declared().back().key;
    if (!applies && given.contains(key)) throw InputError(key + " applies only to " + which);
    if (!applies) field = 0;
  };
  const Format& format = kFormats.at(tunables.choice_of("format", 0, format_names(), "the judge's format"));
  Recipe recipe = typical_recipe(format);
  recipe.style =
      static_cast<Style>(tunables.choice_of("style", static_cast<std::size_t>(recipe.style), kStyleNames, "the walls"));
  const bool is_vault = recipe.style == Style::kVault;
  const bool has_doors = !format.doors.empty();
  const int most_kinds = static_cast<int>(format.keys.size());
  if (is_vault) {
    recipe.size = kUsualVaultSize;
    recipe.kinds = most_kinds;
  }
  tunables.integer(recipe.size, "size", is_vault ? kSmallestVaultSize : kSmallestMazeSize, kLargestMazeSize,
                   "the number of cells on each side");
  tunables.real(recipe.walls, "walls", 0, 1, "the fraction of cells that are walls");
  only_if(recipe.style == Style::kOpen, "style=open", recipe.walls);
  tunables.integer(recipe.cycles, "cycles", 0, kMostCells, "walls that are removed to make cycles");
  only_if(recipe.style == Style::kCycles, "style=cycles", recipe.cycles);
  tunables.integer(recipe.kinds, "kinds", 1, most_kinds, "kinds of key");
  recipe.keys = recipe.kinds * (has_doors ? 1 : 3);
  tunables.integer(recipe.keys, "keys", 0, kMostCells, "keys of all kinds");
  recipe.doors = recipe.needed = std::min(recipe.kinds, recipe.keys);
  tunables.integer(recipe.doors, "doors", 0, kMostCells, "doors");
  only_if(has_doors, "format=allkeys and format=boj1194", recipe.doors);
  tunables.integer(recipe.portals, "portals", 0, kMostCells, "portals");
  only_if(format.portal != Format::kAbsent, "format=gems", recipe.portals);
  tunables.integer(recipe.needed, "needed", 0, most_kinds, "K");
  only_if(format.quota == Quota::kInHeader, "format=gems", recipe.needed);
  return recipe;
}

}  // namespace

Recipe recipe_from(const KeyValues& given) {
  Recipe recipe{};
  read_problem_settings(given, [&](Tunables& tunables) { recipe = declared_recipe(tunables, given); });
  return recipe;
}

std::string to_string(const Recipe& recipe) {
  return fmt::format("format={} size={} style={} walls={} cycles={} kinds={} keys={} doors={} portals={} needed={}",
                     recipe.format.name, recipe.size, kStyleNames.at(static_cast<std::size_t>(recipe.style)),
                     recipe.walls, recipe.cycles, recipe.kinds, recipe.keys, recipe.doors, recipe.portals,
                     recipe.needed);
}

}  // namespace ahc::maze
