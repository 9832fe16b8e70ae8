#include "visualizer/svg_board.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "support/format.hpp"
#include "visualizer/page.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {
namespace {

// The fewest pixels a cell at which each detail is drawn.
constexpr double kPixelsForBorders = 4;
constexpr double kPixelsForValues = 14;
constexpr double kPixelsForEveryValue = 34;

// Marks are enlarged to this many pixels, unless there are so many that they would bury the board.
constexpr double kSmallestMarkPixels = 16;
constexpr std::size_t kMostEnlargedMarks = 300;

class SvgBoard {
 public:
  SvgBoard(const Scene& scene, std::size_t step, double cell_pixels)
      : board_(scene.board),
        walk_(scene.walk),
        grid_(board_.grid),
        step_(walk_.clamp(step)),
        cell_pixels_(cell_pixels),
        uses_(cell_uses(scene, step)) {
    for (Cell cell = 0; cell < grid_.cell_count(); ++cell) {
      const Symbol* symbol = board_.symbol_at(cell);
      if (symbol != nullptr && symbol->shape != SymbolShape::kSolid) marked_.push_back(cell);
    }
  }

  std::string paint() const { return ground() + borders() + values() + path() + marks(); }

 private:
  int x_of(Cell cell) const { return grid_.column_of(cell) * kSvgCell + kSvgCell / 2; }
  int y_of(Cell cell) const { return grid_.row_of(cell) * kSvgCell + kSvgCell / 2; }
  double units(double pixels) const { return pixels * kSvgCell / cell_pixels_; }
  bool is_crowded() const { return marked_.size() > kMostEnlargedMarks; }

  // Empty for bare paper.
  std::string ground_class(Cell cell) const {
    if (const Symbol* symbol = board_.symbol_at(cell)) {
      if (symbol->shape == SymbolShape::kSolid) return "solid";
      if (is_crowded()) return fmt::format("s{}", colour_of_hue(symbol->hue));
    }
    if (uses_[cell] == CellUse::kClosed) return "closed";
    if (uses_[cell] == CellUse::kWalked || board_.values.empty()) return "";
    return fmt::format("v{}", board_.values[cell] * kValueBands / (kLargestValue + 1));
  }

  // Each run of like cells in a row is a line as thick as a cell.
  std::string ground() const {
    std::map<std::string, std::string> lines;
    for (int row = 0; row < grid_.rows; ++row) {
      std::map<std::string, int> pen_column;
      for (int column = 0, end = 0; column < grid_.columns; column = end) {
        const std::string name = ground_class(grid_.cell_at(row, column));
        while (end < grid_.columns && ground_class(grid_.cell_at(row, end)) == name) ++end;
        if (name.empty()) continue;
        const auto [pen, is_first] = pen_column.try_emplace(name, 0);
        lines[name] += is_first ? fmt::format("M{} {}.5", column, row) : fmt::format("m{} 0", column - pen->second);
        lines[name] += fmt::format("h{}", end - column);
        pen->second = end;
      }
    }
    std::string svg = fmt::format("<g transform=\"scale({})\"{}>\n", kSvgCell,
                                  cell_pixels_ >= 1 ? R"( shape-rendering="crispEdges")" : "");
    for (const auto& [name, data] : lines) svg += fmt::format("<path class=\"{}\" d=\"{}\"/>\n", name, data);
    return svg + "</g>\n";
  }

  std::string borders() const {
    std::string data = fmt::format("M0 0H{}V{}H0z", grid_.columns * kSvgCell, grid_.rows * kSvgCell);
    for (Cell cell = 0; cell < grid_.cell_count() && cell_pixels_ >= kPixelsForBorders; ++cell) {
      for (const auto& [direction, axis] : {std::pair(Direction::kLeft, 'v'), std::pair(Direction::kUp, 'h')}) {
        const Cell other = grid_.neighbour(cell, direction);
        if (other == kNoCell || !board_.has_border_between(cell, other)) continue;
        data += fmt::format("M{} {}{}{}", x_of(cell) - kSvgCell / 2, y_of(cell) - kSvgCell / 2, axis, kSvgCell);
      }
    }
    const double pixels = cell_pixels_ >= kPixelsForEveryValue ? 2 : std::min(1.0, cell_pixels_ / 10 + 0.2);
    return fmt::format("<path class=\"border\" stroke-width=\"{:.3g}\" stroke-linecap=\"square\" d=\"{}\"/>\n",
                       units(pixels), data);
  }

  // In the middle of the cells that the path leaves free, and in a corner of the others if there is room.
  std::string values() const {
    if (board_.values.empty() || cell_pixels_ < kPixelsForValues) return "";
    const bool has_room = cell_pixels_ >= kPixelsForEveryValue;
    std::map<CellUse, std::string> texts;
    for (Cell cell = 0; cell < grid_.cell_count(); ++cell) {
      if (uses_[cell] == CellUse::kWalked && !has_room) continue;
      texts[uses_[cell]] +=
          fmt::format(R"(<text x="{}" y="{}">{}</text>)", x_of(cell), y_of(cell), board_.values[cell]);
    }
    const double size = has_room ? 7 : 10;
    return fmt::format(
        "<g font-size=\"{}\" transform=\"translate(0 {:.1f})\"><g class=\"ink\">{}</g>\n<g class=\"muted\" "
        "opacity=\".6\">{}</g></g>\n"
        "<g class=\"muted\" font-size=\"4.8\" transform=\"translate(-5.8 -4.2)\">{}</g>\n",
        size, size * 0.36, texts[CellUse::kLeftOut], texts[CellUse::kClosed], texts[CellUse::kWalked]);
  }

  std::string path() const {
    const double width = std::clamp(cell_pixels_ * 0.3, 1.6, 7.0);
    const std::string dashes = fmt::format(R"(stroke-width="{:.3g}" stroke-dasharray="{:.3g}")", units(1.6), units(5));
    std::string svg =
        fmt::format("<g stroke-width=\"{:.3g}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n", units(width));
    for (std::size_t step = 1; step <= step_;) {
      const std::size_t colour = colour_of_step(walk_, step);
      std::string moves = "M" + point(walk_.steps[step - 1].cell);
      std::string jumps;
      for (; step <= step_ && colour_of_step(walk_, step) == colour; ++step) {
        const Cell from = walk_.steps[step - 1].cell;
        const Cell to = walk_.steps[step].cell;
        if (is_jump(grid_, from, to)) {
          jumps += "M" + point(from) + "L" + point(to);
          moves += "M" + point(to);
        } else {
          moves += y_of(from) == y_of(to) ? fmt::format("H{}", x_of(to)) : fmt::format("V{}", y_of(to));
        }
      }
      svg += fmt::format("<path class=\"s{}\" d=\"{}\"/>\n", colour, moves);
      if (!jumps.empty()) svg += fmt::format("<path class=\"s{}\" {} d=\"{}\"/>\n", colour, dashes, jumps);
    }
    if (walk_.shows_fault_at(step_)) {
      svg += fmt::format("<path class=\"misstep\" d=\"M{}L{}\"/>\n", point(walk_.steps.back().cell),
                         point(walk_.fault->cell));
    }
    return svg + "</g>\n";
  }

  std::string point(Cell cell) const { return fmt::format("{} {}", x_of(cell), y_of(cell)); }

  std::string mark_at(Cell cell, std::string_view mark) const {
    const double pixels = std::max(kSmallestMarkPixels, std::min(cell_pixels_, 0.4 * cell_pixels_ + 11));
    return fmt::format("<g transform=\"translate({}) scale({:.3g})\">{}</g>\n", point(cell), pixels / cell_pixels_,
                       mark);
  }

  std::string marks() const {
    std::string svg;
    for (const Cell cell : marked_) {
      const Symbol& symbol = *board_.symbol_at(cell);
      if (!is_crowded() || uses_[cell] == CellUse::kWalked) svg += mark_at(cell, svg_symbol_mark(symbol));
    }
    svg += mark_at(walk_.steps.front().cell, kSvgStartMark);
    if (step_ > 0) svg += mark_at(walk_.steps[step_].cell, kSvgEndMark);
    if (walk_.shows_fault_at(step_)) svg += mark_at(walk_.fault->cell, kSvgFaultMark);
    return svg;
  }

  const SceneBoard& board_;
  const Walk& walk_;
  Grid grid_;
  std::size_t step_;
  double cell_pixels_;
  std::vector<CellUse> uses_;
  std::vector<Cell> marked_;  // the cells with a symbol that is not solid
};

}  // namespace

std::string svg_symbol_mark(const Symbol& symbol) {
  const std::size_t colour = colour_of_hue(symbol.hue);
  const auto label = [&](const char* paint) {
    return fmt::format(R"(<text {} y="4.3" font-size="12" font-weight="700">{}</text>)", paint,
                       escape_markup({&symbol.glyph, 1}));
  };
  switch (symbol.shape) {
    case SymbolShape::kSolid:
      return R"(<path class="solid" d="M-9 0H9" stroke-width="18"/>)";
    case SymbolShape::kToken:
      return fmt::format(R"(<circle class="paper s{}" r="9" stroke-width="2.5"/>{})", colour, label("class='ink'"));
    case SymbolShape::kGate:
      return fmt::format(R"(<rect class="f{}" x="-9.5" y="-9.5" width="19" height="19" rx="2"/>{})", colour,
                         label("fill='black'"));
    case SymbolShape::kRing:
      return fmt::format(R"(<circle class="paper s{}" r="8" stroke-width="3" stroke-dasharray="4 2.3"/>)", colour);
    case SymbolShape::kTarget:
      break;
  }
  return R"(<path class="paper outline" d="M-9-9H9V9H-9z" stroke-width="2"/><path class="ink" d="M-9-9H0V9H9V0H-9z"/>)";
}

std::string svg_board(const Scene& scene, std::size_t step, double cell_pixels) {
  return SvgBoard(scene, step, cell_pixels).paint();
}

}  // namespace ahc::vis
