#include "problems/maze/generator.hpp"

#include "core/random.hpp"
#include "maze/reader.hpp"
#include "problems/registry.hpp"
#include "support/format.hpp"

namespace ahc::maze {
namespace {

class MazeBuilder {
 public:
  MazeBuilder(Seed seed, const Recipe& recipe)
      : recipe_(recipe), rng_(seed), grid_{recipe.size, recipe.size}, squares_(grid_.cell_count(), kWall) {}

  Maze build() {
    constexpr double kSpoiltShare = 0.1;
    std::vector<Square> items = make_items();
    if (items.size() >= squares_.size()) {
      throw InputError({"--set"}, fmt::format("{} keys, doors, portals and exits do not fit in a maze of size {}",
                                              items.size(), recipe_.size));
    }
    const Cell start = lay_out_walls();
    place(items, explore(start, items.size() + 1));
    if (rng_.chance(kSpoiltShare)) spoil(start);

    Maze maze{.grid = grid_, .start = start, .keys_needed = recipe_.needed, .squares = std::move(squares_)};
    for (Cell cell = 0; cell < grid_.cell_count(); ++cell) maze.note(cell);
    recipe_.format.complete_goal(maze);
    return maze;
  }

 private:
  static constexpr Square kFloor{Terrain::kFloor};
  static constexpr Square kWall{Terrain::kWall};

  bool has_exit() const { return recipe_.format.exit != Format::kAbsent; }

  Cell take_any(std::vector<Cell>& cells) {
    std::swap(cells[rng_.below(static_cast<int>(cells.size()))], cells.back());
    const Cell cell = cells.back();
    cells.pop_back();
    return cell;
  }

  // In the order in which a walker will find them: random, but with a key of each kind before any of its doors.
  std::vector<Square> make_items() {
    std::vector<Square> items(recipe_.portals, Square(Terrain::kPortal));
    if (has_exit()) items.emplace_back(Terrain::kExit);
    for (int i = 0; i < recipe_.keys; ++i) items.emplace_back(Terrain::kKey, i % recipe_.kinds);
    for (int i = 0; i < recipe_.doors; ++i) items.emplace_back(Terrain::kDoor, i % recipe_.kinds);
    rng_.shuffle(items);
    for (int kind = 0; kind < recipe_.kinds; ++kind) {
      const auto key = std::ranges::find(items, Square(Terrain::kKey, kind));
      const auto door = std::ranges::find(items, Square(Terrain::kDoor, kind));
      if (door < key && key != items.end()) std::iter_swap(key, door);
    }
    return items;
  }

  // Returns the start, as each style's own function does.
  Cell lay_out_walls() {
    if (recipe_.style == Style::kOpen) return scatter_walls();
    if (recipe_.style == Style::kVault) return dig_vault();
    const Cell start = dig_corridors();
    if (recipe_.style == Style::kCycles) knock_through();
    return start;
  }

  Cell scatter_walls() {
    for (Square& square : squares_) square = rng_.chance(recipe_.walls) ? kWall : kFloor;
    const Cell start = rng_.below(grid_.cell_count());
    squares_[start] = kFloor;
    return start;
  }

  bool is_inside_border(int row, int column) const {
    return row > 0 && column > 0 && row < grid_.rows - 1 && column < grid_.columns - 1;
  }

  Cell dig_corridors() {
    const int rooms_a_side = (recipe_.size - 1) / 2;
    const int start_row = 2 * rng_.below(rooms_a_side) + 1;
    const Cell start = grid_.cell_at(start_row, 2 * rng_.below(rooms_a_side) + 1);
    dig_tree(start);
    return start;
  }

  // A hall of 3 x 3 cells in the middle, and a tree from each of its corners that fills one quarter of the maze.
  // The keys then lie in four directions, so a route has far more orders to choose from than in one tree.
  Cell dig_vault() {
    middle_ = (recipe_.size - 1) / 4 * 2;
    for (int row = middle_ - 1; row <= middle_ + 1; ++row) {
      for (int column = middle_ - 1; column <= middle_ + 1; ++column) {
        squares_[grid_.cell_at(row, column)] = kFloor;
        if (row != middle_ && column != middle_) dig_tree(grid_.cell_at(row, column));
      }
    }
    return grid_.cell_at(middle_, middle_);
  }

  // A depth-first tree over the rooms: the cells whose row and column are both odd.
  void dig_tree(Cell root) {
    squares_[root] = kFloor;
    for (std::vector<Cell> stack{root}; !stack.empty();) {
      std::vector<Cell> rooms = solid_rooms_beside(stack.back());
      if (rooms.empty()) {
        stack.pop_back();
        continue;
      }
      const Cell room = take_any(rooms);
      squares_[room] = kFloor;
      squares_[(stack.back() + room) / 2] = kFloor;
      stack.push_back(room);
    }
  }

  std::vector<Cell> solid_rooms_beside(Cell room) const {
    std::vector<Cell> rooms;
    for (const Direction direction : kDirections) {
      const Cell between = grid_.neighbour(room, direction);
      if (grid_.row_of(between) == middle_ || grid_.column_of(between) == middle_) continue;
      const Cell other = grid_.neighbour(between, direction);
      const bool is_room = other != kNoCell && is_inside_border(grid_.row_of(other), grid_.column_of(other));
      if (is_room && squares_[other] == kWall) rooms.push_back(other);
    }
    return rooms;
  }

  void knock_through() {
    std::vector<Cell> partitions;
    const int last_room = (recipe_.size - 3) | 1;
    for (int row = 1; row <= last_room; ++row) {
      for (int column = 1 + row % 2; column <= last_room; column += 2) {
        if (squares_[grid_.cell_at(row, column)] == kWall) partitions.push_back(grid_.cell_at(row, column));
      }
    }
    for (int i = 0; i < recipe_.cycles && !partitions.empty(); ++i) squares_[take_any(partitions)] = kFloor;
  }

  // The cells that the start can reach, each after one of its neighbours. Digs through walls until they are `fewest`,
  // and half of all the floor.
  std::vector<Cell> explore(Cell start, std::size_t fewest) {
    const auto wanted = std::max<std::size_t>(fewest, std::ranges::count(squares_, kFloor) / 2);
    std::vector<bool> seen(squares_.size());
    std::vector<Cell> order;
    std::vector<Cell> floors{start};
    std::vector<Cell> walls;
    seen[start] = true;
    while (!floors.empty() || order.size() < wanted) {
      const Cell cell = take_any(floors.empty() ? walls : floors);
      squares_[cell] = kFloor;
      order.push_back(cell);
      for (const Direction direction : kDirections) {
        const Cell next = grid_.neighbour(cell, direction);
        if (next == kNoCell || seen[next]) continue;
        seen[next] = true;
        (squares_[next] == kWall ? walls : floors).push_back(next);
      }
    }
    return order;
  }

  // Keeps the items' order, and leaves the first cell to the start.
  void place(const std::vector<Square>& items, const std::vector<Cell>& order) {
    std::size_t placed = 0;
    for (std::size_t i = 1; placed < items.size(); ++i) {
      if (rng_.below(static_cast<int>(order.size() - i)) < static_cast<int>(items.size() - placed)) {
        squares_[order[i]] = items[placed++];
      }
    }
  }

  void spoil(Cell start) {
    const Square target = has_exit() ? Square(Terrain::kExit) : Square(Terrain::kKey, 0);
    for (Cell cell = 0; cell < grid_.cell_count(); ++cell) {
      if (squares_[cell] != target) continue;
      for (const Direction direction : kDirections) {
        const Cell next = grid_.neighbour(cell, direction);
        if (next != kNoCell && next != start && squares_[next] == kFloor) squares_[next] = kWall;
      }
    }
  }

  const Recipe& recipe_;
  Rng rng_;
  Grid grid_;
  std::vector<Square> squares_;
  int middle_ = -1;  // the row and the column that divide a vault; no tree crosses them
};

constexpr int kSmallestMazeSize = 3;
constexpr int kSmallestVaultSize = 5;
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

Maze generate_maze(Seed seed, const Recipe& recipe) { return MazeBuilder(seed, recipe).build(); }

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
