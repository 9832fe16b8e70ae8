// The rules of the sweep: every way to treat one step, given what reaches it. A step is a cell, or a pair that lies
// in a row. Its moves depend only on a small Shape, so each shape's are listed once and looked up afterwards.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ahc::tiles::strip {

// The ways in and out of a cell, as the sweep sees them. A walked cell uses exactly two.
using Ports = std::uint8_t;
namespace port {
inline constexpr Ports kUp = 1;
inline constexpr Ports kLeft = 2;
inline constexpr Ports kDown = 4;
inline constexpr Ports kRight = 8;
inline constexpr Ports kPathEnd = 16;
inline constexpr Ports kFirstTerminal = 32;  // a terminal leads out of the window, or is the path's start
inline constexpr Ports kSecondTerminal = 64;
inline constexpr Ports kSides = kUp | kLeft | kDown | kRight;
}  // namespace port

// What the path outside the window leaves to a cell.
enum class Constraint : std::uint8_t { kFree, kOneTerminal, kTwoTerminals, kClosed };

struct Shape {
  static constexpr int kKeys = 1 << 11;

  // The fields side by side: two bits for each constraint, three for the exits, and the seam.
  int key() const {
    return static_cast<int>(constraints[0]) | static_cast<int>(constraints[1]) << 2 | exits / port::kDown << 4 |
           seam << 7;
  }
  int span() const { return seam == port::kRight ? 2 : 1; }

  std::array<Constraint, 2> constraints{};
  Ports seam = 0;   // where the first cell's tile goes on inside the window: nowhere, up, down or right
  Ports exits = 0;  // which of down, right (for the last cell) and the path's end are allowed
};

// The line between the swept cells and the rest, as bits. Lowest are these two flags. Then comes a bit for each column,
// rotated so that the next step's own are first. Between two tiles it says that the path crosses; inside an upright
// pair it says that the upper half was walked. So the tile rule needs no state of its own.
using Mask = std::uint32_t;
inline constexpr Mask kEndPending = 1;   // the path's end has yet to be placed
inline constexpr Mask kSideCrossed = 2;  // the path crosses into the next step from the left
inline constexpr int kFlagBits = 2;
inline constexpr Mask kFlags = kEndPending | kSideCrossed;
inline constexpr int kContacts = 16;  // the lowest bits of a mask, which are all that a step looks at

// The edges at which a move can take up or leave a loose end of path.
enum Joint : std::uint8_t { kFirstColumn, kSecondColumn, kSide, kEndArc, kFirstArc, kSecondArc, kNoJoint, kJoints };

// Which cell of a step a move walks.
enum Walked : std::uint8_t { kFirstCell, kSecondCell, kNoCellWalked, kIllegal };

// What a move does to the path.
struct Action {
  Walked walked = kNoCellWalked;
  Ports ports = 0;  // but for terminals

  bool operator==(const Action&) const = default;
};

// The path comes down into a step's last cell and leaves to the right. If it goes up again in the next, that is a
// U-turn.
constexpr Action turn_right(int span) { return {static_cast<Walked>(span - 1), port::kUp | port::kRight}; }

struct alignas(8) Move {
  Action action{kIllegal};
  std::uint8_t columns = 0;  // the new bits of the step's own columns
  std::uint8_t flags = 0;    // the new flags
  std::array<Joint, 2> joins{kNoJoint, kNoJoint};
};

// The moves as the guide wants them: [parity of the crossings that enter][column bits before][column bits after].
// A pair's two bits are never both set, which leaves three patterns.
inline constexpr int kPatterns = 3;
using MoveMatrix = std::array<std::array<std::array<Walked, kPatterns>, kPatterns>, 2>;

// Of the path's end, over one move. The value counts how often kEndPending is set, before and after.
enum class EndState : std::uint8_t { kPlaced, kPlacedHere, kPending };

class MoveTable {
 public:
  static constexpr int kMostChoices = 5;

  explicit MoveTable(const Shape& shape) {
    for (MoveMatrix& matrix : matrices_) {
      for (auto& half : matrix) half.fill({kIllegal, kIllegal, kIllegal});
    }
    for (Mask contact = 0; contact < kContacts; ++contact) {
      if ((contact & kEndPending) == 0 || (shape.exits & port::kPathEnd) != 0) list_moves(shape, contact);
    }
  }

  // The moves open to a mask are those from id(mask, 0) to id(mask, choices(mask) - 1).
  static std::size_t id(Mask mask, std::size_t choice) { return choice * kContacts + mask % kContacts; }
  int choices(Mask mask) const { return choices_[mask % kContacts]; }
  const Move& operator[](std::size_t id) const { return moves_[id]; }

  bool can_turn_right() const { return can_turn_right_; }

  const MoveMatrix& matrix(EndState end) const { return matrices_[static_cast<std::size_t>(end)]; }

 private:
  static unsigned own_columns(const Shape& shape, Mask contact) {
    return contact >> kFlagBits & ((1U << shape.span()) - 1);
  }

  static Ports forced_ports(const Shape& shape, Mask contact, Walked cell) {
    Ports ports = 0;
    if ((own_columns(shape, contact) >> cell & 1) != 0 && shape.seam != port::kUp) ports |= port::kUp;
    if ((contact & kSideCrossed) != 0 && cell == kFirstCell) ports |= port::kLeft;
    if (shape.constraints[cell] == Constraint::kOneTerminal) ports |= port::kFirstTerminal;
    if (shape.constraints[cell] == Constraint::kTwoTerminals) ports |= port::kFirstTerminal | port::kSecondTerminal;
    return ports;
  }

  static Ports optional_ports(const Shape& shape, Mask contact, Walked cell) {
    Ports ports = shape.exits;
    if (shape.seam == port::kDown) ports &= ~port::kDown;
    if (cell + 1 < shape.span()) ports &= ~port::kRight;
    if ((contact & kEndPending) == 0) ports &= ~port::kPathEnd;
    return ports;
  }

  // A path that goes straight on stays in its joint.
  static std::array<Joint, 2> joins_of(Walked cell, Ports ports) {
    if (ports == (port::kUp | port::kDown) || ports == (port::kLeft | port::kRight)) return {kNoJoint, kNoJoint};
    const Joint column = cell == kFirstCell ? kFirstColumn : kSecondColumn;
    const std::array joint_of_port{column, kSide, column, kSide, kEndArc, kFirstArc, kSecondArc};
    return {joint_of_port.at(std::countr_zero(ports)), joint_of_port.at(std::bit_width(ports) - 1)};
  }

  static Move walk(const Shape& shape, Mask contact, Walked cell, Ports ports) {
    const bool marks_column = (ports & port::kDown) != 0 || shape.seam == port::kDown;
    const Mask end_flag = (ports & port::kPathEnd) != 0 ? 0 : contact & kEndPending;
    const Mask side_flag = (ports & port::kRight) != 0 ? kSideCrossed : 0;
    return {.action = {cell, static_cast<Ports>(ports & (port::kSides | port::kPathEnd))},
            .columns = static_cast<std::uint8_t>(int{marks_column} << cell),
            .flags = static_cast<std::uint8_t>(end_flag | side_flag),
            .joins = joins_of(cell, ports)};
  }

  void list_moves(const Shape& shape, Mask contact) {
    const std::array forced{forced_ports(shape, contact, kFirstCell), forced_ports(shape, contact, kSecondCell)};
    if (forced[0] == 0 && forced[1] == 0) {
      add(shape, contact, {.action = {}, .flags = static_cast<std::uint8_t>(contact & kEndPending)});
    }
    if (shape.seam == port::kUp && own_columns(shape, contact) != 0) return;
    for (const Walked cell : {kFirstCell, kSecondCell}) {
      if (cell >= shape.span() || shape.constraints[cell] == Constraint::kClosed || forced[1 - cell] != 0) continue;
      const Ports optional = optional_ports(shape, contact, cell);
      for (Ports chosen = 0; chosen <= optional; chosen += port::kDown) {
        const auto ports = static_cast<Ports>(forced[cell] | chosen);
        if ((chosen & ~optional) == 0 && std::popcount(ports) == 2)
          add(shape, contact, walk(shape, contact, cell, ports));
      }
    }
  }

  void add(const Shape& shape, Mask contact, const Move& move) {
    const int choice = choices_[contact]++;
    moves_[id(contact, choice)] = move;
    if (move.action == turn_right(shape.span())) can_turn_right_ = true;

    const int parity = std::popcount(static_cast<Ports>(move.action.ports & (port::kUp | port::kLeft))) % 2;
    MoveMatrix& matrix = matrices_[(contact & kEndPending) + (move.flags & kEndPending)];
    matrix[parity][own_columns(shape, contact)][move.columns] = move.action.walked;
  }

  std::array<Move, kMostChoices * kContacts> moves_{};
  std::array<MoveMatrix, 3> matrices_{};
  std::array<std::uint8_t, kContacts> choices_{};
  bool can_turn_right_ = false;
};

}  // namespace ahc::tiles::strip
