// One window as a problem of its own: the steps that sweep it, each with all that the path outside demands of it.
// Planning costs O(cells of the window), whatever the size of the floor.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

#include "tiles/strip/arcs.hpp"
#include "tiles/strip/frontier.hpp"
#include "tiles/strip/moves.hpp"
#include "tiles/strip/path.hpp"
#include "tiles/strip/window.hpp"

namespace ahc::tiles::strip {

inline constexpr int kFewestColumns = 8;  // the guide's kernels need this many; a narrower window gets closed cells
inline constexpr int kMostColumns = 16;

// The guide keeps a table, and the beam consults it, once in this many steps: a stage.
inline constexpr int kStageSteps = 4;

struct Step {
  const MoveTable* moves;
  Cell cell;                  // the first of its cells
  int span;                   // how many cells
  std::array<int, 4> gain{};  // by Walked
  std::array<Slot, kJoints> slots;
  bool odd_terminals;  // the steps before have an odd number of terminals
  unsigned crossings;  // the columns, in the order of the Mask before this step, whose bit means a crossing
  Action present{};    // what the path does now
};

using Stage = std::span<const Step, kStageSteps>;

class Sweep {
 public:
  explicit Sweep(const Floor& floor) : floor_(&floor) {}

  // Fails if the path misses the window, or if too many of its arcs pass one row.
  // `gain(cell)` says what walking a cell is worth.
  template <class Gain>
  bool plan(const Window& window, const Path& path, Gain gain) {
    orient(window, path);
    steps_.clear();
    terminals_.clear();
    crossings_ = (1U << columns_) - 1;
    for (int row = 0; row < window.rows(); ++row) plan_row(window, path, row);
    while (steps_.size() % kStageSteps != 0) add_closed_step();
    if (terminals_.empty() || !arcs_.assign_slots(terminals_, end_slot())) return false;
    for (const Terminal& terminal : terminals_) {
      auto& slots = steps_[terminal.step].slots;
      slots[slots[kFirstArc] == kIdleSlot ? kFirstArc : kSecondArc] = terminal.slot;
    }
    for (Step& step : steps_) {
      step.gain[kFirstCell] = gain(step.cell);
      step.gain[kSecondCell] = gain(step.cell + (step.span - 1) * column_stride_);
    }
    return true;
  }

  int columns() const { return columns_; }
  bool holds_end() const { return end_ != kNoCell; }
  std::span<const Step> steps() const { return steps_; }
  Mask first_mask() const { return holds_end() ? kEndPending : 0; }

  int stage_count() const { return static_cast<int>(steps_.size()) / kStageSteps; }
  Stage stage(int index) const { return Stage(&steps_[index * kStageSteps], kStageSteps); }

  // Whether no terminal comes after this stage.
  bool is_past_terminals(int stage) const { return stage >= terminals_.back().step / kStageSteps; }

  // Whether a Mask before this stage shows any piece of path that has to go on.
  bool has_loose_ends(int stage, Mask mask) const {
    const unsigned crossings = stage < stage_count() ? steps_[stage * kStageSteps].crossings : 0;
    return (mask & (crossings << kFlagBits | kFlags)) != 0;
  }

  // Whether this step and the next could form a U-turn that the present path does not have.
  bool could_start_new_u_turn(int at) const {
    const Step& step = steps_[at];
    if (!step.moves->can_turn_right()) return false;
    const bool next_can_go_up = (step.crossings >> step.span & 1) != 0;
    const bool is_present = step.present == turn_right(step.span) && (steps_[at + 1].present.ports & port::kUp) != 0;
    return next_can_go_up && !is_present;
  }

  // How the path changes if each step takes its action.
  void list_changes(const Path& path, std::span<const Action> actions, std::vector<Change>& changes) const {
    changes.clear();
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      const Step& step = steps_[at];
      if (actions[at] == step.present) continue;
      for (const Walked walked : {kFirstCell, kSecondCell}) {
        const Sides flipped = sides_of(step.present, walked) ^ sides_of(actions[at], walked);
        const Cell cell = step.cell + walked * column_stride_;
        if (flipped != 0) changes.push_back({cell, static_cast<Sides>(path.sides(cell) ^ flipped)});
      }
    }
  }

 private:
  Slot end_slot() const { return static_cast<Slot>(columns_); }

  Sides sides_of(Action action, Walked cell) const {
    return action.walked == cell ? sides_of_ports_[action.ports & port::kSides] : 0;
  }

  void orient(const Window& window, const Path& path) {
    columns_ = std::max(window.columns(), kFewestColumns);
    column_stride_ = floor_->stride(window.right);
    corner_ = window.corner(*floor_);
    end_ = window.contains(*floor_, path.end()) ? path.end() : kNoCell;
    const std::array side_of_port{opposite(window.down), opposite(window.right), window.down, window.right};
    for (Ports ports = 1; ports <= port::kSides; ++ports) {
      sides_of_ports_[ports] = sides_of_ports_[ports & (ports - 1)] | bit(side_of_port[std::countr_zero(ports)]);
      ports_of_sides_[sides_of_ports_[ports]] = ports;
    }
  }

  void plan_row(const Window& window, const Path& path, int row) {
    const Cell first = corner_ + row * floor_->stride(window.down);
    const int width = window.columns();
    const Ports row_border = (row == 0 ? port::kUp : 0) | (row + 1 == window.rows() ? port::kDown : 0);
    const auto border = [&](int column) -> Ports {
      return row_border | (column == 0 ? port::kLeft : 0) | (column + 1 == width ? port::kRight : 0);
    };
    int column = 0;
    while (column < width) {
      const Cell cell = first + column * column_stride_;
      Shape shape{.seam = static_cast<Ports>(ports_of_sides_[floor_->seam[cell]] & ~border(column))};
      const int last = shape.span() - 1;
      shape.exits = (~border(column + last) & (port::kDown | port::kRight)) | end_port();
      Step& step = add_step(shape, cell, column);
      // At most one cell of a pair is walked, and only that one can have terminals.
      const int candidate = last & int{path.walks(cell + last * column_stride_)};
      shape.constraints[candidate] = read_cell(path, step, static_cast<Walked>(candidate), border(column + candidate));
      step.moves = moves_of(shape);
      column += step.span;
    }
    for (; column < columns_; ++column) add_closed_step();
  }

  void add_closed_step() {
    const Shape closed{.constraints = {Constraint::kClosed}, .exits = end_port()};
    add_step(closed, corner_, 0).moves = moves_of(closed);
  }

  const MoveTable* moves_of(const Shape& shape) {
    std::unique_ptr<MoveTable>& table = move_tables_[shape.key()];
    if (!table) table = std::make_unique<MoveTable>(shape);
    return table.get();
  }

  Ports end_port() const { return holds_end() ? port::kPathEnd : 0; }

  Step& add_step(const Shape& shape, Cell cell, int column) {
    const int span = shape.span();
    Step& step = steps_.emplace_back();
    step.cell = cell;
    step.span = span;
    step.slots = {static_cast<Slot>(column),
                  static_cast<Slot>(column + 1),
                  kSideSlot,
                  end_slot(),
                  kIdleSlot,
                  kIdleSlot,
                  kIdleSlot};
    step.odd_terminals = terminals_.size() % 2 != 0;
    step.crossings = crossings_;
    const unsigned own = (1U << span) - 1 - unsigned{shape.seam == port::kDown};
    crossings_ = (crossings_ | own << columns_) >> span;
    return step;
  }

  // Notes what the path does in one cell of the newest step.
  Constraint read_cell(const Path& path, Step& step, Walked which, Ports border) {
    const Cell cell = step.cell + which * column_stride_;
    const Ports ports = ports_of_sides_[path.sides(cell)];
    step.present = {path.walks(cell) ? which : kNoCellWalked,
                    static_cast<Ports>((ports & ~border) | (cell == end_ ? port::kPathEnd : 0))};
    if (border == 0 && cell != floor_->start) return Constraint::kFree;
    const Sides outward = sides_of_ports_[border];
    if ((floor_->seam[cell] & outward) != 0 && path.walks(floor_->twin(cell))) return Constraint::kClosed;
    return add_terminals(path, cell, path.sides(cell) & outward);
  }

  Constraint add_terminals(const Path& path, Cell cell, Sides outward) {
    const int step = static_cast<int>(steps_.size()) - 1;
    const std::size_t before = terminals_.size();
    if (cell == floor_->start) terminals_.push_back({0, step});
    for (unsigned sides = outward; sides != 0; sides &= sides - 1) {
      terminals_.push_back({path.rank(cell) + path.rank(floor_->beyond(cell, lowest(sides))), step});
    }
    return static_cast<Constraint>(terminals_.size() - before);
  }

  const Floor* floor_;
  std::array<std::unique_ptr<MoveTable>, Shape::kKeys> move_tables_;
  Arcs arcs_;
  int columns_ = 0;
  int column_stride_ = 0;
  Cell corner_ = 0;
  Cell end_ = kNoCell;  // of the path, if it is in the window
  unsigned crossings_ = 0;
  std::array<Sides, port::kSides + 1> sides_of_ports_{};
  std::array<Ports, port::kSides + 1> ports_of_sides_{};
  std::vector<Step> steps_;
  std::vector<Terminal> terminals_;
};

}  // namespace ahc::tiles::strip
