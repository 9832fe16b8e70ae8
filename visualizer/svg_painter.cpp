// The SVG picture: its board, then its caption and legend.
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "support/format.hpp"
#include "visualizer/painters.hpp"

namespace ahc::vis {
namespace {

// The board is drawn in units of which a cell has this many a side.
constexpr int kSvgCell = 20;

// The fewest pixels a cell at which each detail is drawn.
constexpr double kPixelsForBorders = 4;
constexpr double kPixelsForValues = 14;
constexpr double kPixelsForEveryValue = 34;

// Marks are enlarged to this many pixels, unless there are so many that they would bury the board.
constexpr double kSmallestMarkPixels = 16;
constexpr std::size_t kMostEnlargedMarks = 300;

// Marks are drawn around the origin, a cell wide.
constexpr const char* kSvgStartMark = R"(<circle class="paper outline" r="6.5" stroke-width="4"/>)";
constexpr const char* kSvgEndMark = R"(<path class="ink halo" d="M0-10 10 0 0 10-10 0z" stroke-width="1.5"/>)";
constexpr const char* kSvgFaultMark =
    R"(<circle class="fault" r="10"/><path class="halo" d="M-4-4 4 4M4-4-4 4" stroke-width="2.5"/>)";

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

// Cells of one colour share one element. `cell_pixels`, the size at which it is meant to be seen, decides the details.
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

// In pixels.
constexpr double kSvgBoardSide = 850;
constexpr double kSvgLargestCell = 56;
constexpr double kSvgNarrowestText = 520;
constexpr double kSvgMargin = 20;
constexpr double kSvgGap = 12;
constexpr double kSvgLineHeight = 22;
constexpr double kSvgLetterWidth = 7.2;  // a generous mean: the reader's font is not known

std::string svg_swatch(const std::string& name, int thickness) {
  return fmt::format(R"(<path class="{}" d="M-9 0H9" stroke-width="{}"/>)", name, thickness);
}

// In lines of at most `width`. It moves `top` past them.
std::string svg_legend(const Scene& scene, std::size_t step, double& top, double width) {
  constexpr double kMarkWidth = 20;
  std::string svg;
  double x = 0;
  const auto add = [&](const std::string& mark, const std::string& meaning) {
    const double needed = kMarkWidth + static_cast<double>(meaning.size()) * kSvgLetterWidth;
    if (x > 0 && x + needed > width) {
      x = 0;
      top += kSvgLineHeight;
    }
    svg += fmt::format(
        "<g transform=\"translate({:.0f} {})\"><g transform=\"translate(7 10) scale(.75)\" text-anchor=\"middle\">{}"
        "</g><text class=\"muted\" x=\"{}\" y=\"14\">{}</text></g>\n",
        x, top, mark, kMarkWidth, escape_markup(meaning));
    x += needed + kSvgGap;
  };
  const auto& [board, walk] = scene;
  add(kSvgStartMark, "start");
  if (walk.clamp(step) > 0) add(kSvgEndMark, "end");
  if (!board.pieces.empty()) {
    add(svg_swatch("closed", 18), "rest of a used " + board.piece_name);
    add(svg_swatch(fmt::format("v{}", kValueBands - 2), 18),
        unused_name(walk, step) + ", shaded by " + board.value_name);
  }
  std::set<SymbolShape> listed;
  for (const Symbol& symbol : board.symbols) {
    if (listed.insert(symbol.shape).second) add(svg_symbol_mark(symbol), symbol.name);
  }
  const auto jumps = [&grid = board.grid](const WalkStep& from, const WalkStep& to) {
    return is_jump(grid, from.cell, to.cell);
  };
  const auto walked = std::span(walk.steps).first(walk.clamp(step) + 1);
  if (std::ranges::adjacent_find(walked, jumps) != walked.end()) {
    add(fmt::format(R"(<path class="s{}" d="M-9 0H9" stroke-width="2" stroke-dasharray="4"/>)", kPlainColour),
        board.jump_name);
  }
  for (const Leg& leg : walk.legs) {
    if (walk.legs.size() == 1 || leg.first_step > step) break;
    add(svg_swatch(fmt::format("s{}", colour_of_hue(leg.hue)), 6),
        leg.cause.empty() ? leg.name : fmt::format("step {}: {}", leg.first_step, leg.cause));
  }
  top += kSvgLineHeight;
  return svg;
}

// A line that is too long for `width` is squeezed rather than cut.
std::string svg_line(std::string_view text, const char* attributes, double top, double width) {
  const bool is_long = static_cast<double>(text.size()) * kSvgLetterWidth > 1.15 * width;
  return fmt::format("<text y=\"{}\" {}{}>{}</text>\n", top + 14, attributes,
                     is_long ? fmt::format(R"( textLength="{}" lengthAdjust="spacingAndGlyphs")", width) : "",
                     escape_markup(text));
}

}  // namespace

std::string paint_svg(const Scene& scene, const SvgOptions& options) {
  const auto& [board, walk] = scene;
  double cell_pixels = std::min(kSvgLargestCell, kSvgBoardSide / std::max(board.grid.rows, board.grid.columns));
  if (cell_pixels >= 2) cell_pixels = std::floor(cell_pixels);  // whole pixels keep the borders sharp

  const Outcome& outcome = options.outcome;
  const std::string caption = outcome.qualified(caption_of(scene, options.step));
  const double width = std::max(kSvgNarrowestText, std::ceil(cell_pixels * board.grid.columns));
  double height = 0;
  std::string body;
  const auto add_line = [&](std::string_view text, const char* attributes) {
    if (!text.empty()) body += svg_line(text, attributes, std::exchange(height, height + kSvgLineHeight), width);
  };
  add_line(options.title, R"(class="ink" font-size="16" font-weight="600")");
  if (outcome.is_rejected()) {
    const std::string verdict = outcome.explanation();
    add_line(verdict.substr(0, verdict.find('\n')), R"(class="fault" font-size="15" font-weight="600")");
  }
  add_line(caption, R"(class="muted")");
  add_line(walk.remark, R"(class="ink")");
  if (walk.shows_fault_at(options.step)) add_line(walk.fault->explanation, R"(class="fault" font-weight="600")");
  body += fmt::format("<g transform=\"translate(0 {}) scale({:.6g})\" text-anchor=\"middle\">\n{}</g>\n",
                      height + kSvgGap, cell_pixels / kSvgCell, SvgBoard(scene, options.step, cell_pixels).paint());
  height += std::ceil(cell_pixels * board.grid.rows) + 2 * kSvgGap;
  body += svg_legend(scene, options.step, height, width);

  const std::string summary = outcome.is_rejected() ? outcome.headline() : caption;
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\" "
      "fill=\"none\" font-family=\"system-ui,'Segoe UI',Helvetica,Arial,sans-serif\" font-size=\"13\">\n"
      "<title>{2}</title>\n{3}<rect class=\"paper\" width=\"{0}\" height=\"{1}\" rx=\"8\"/>\n"
      "<g transform=\"translate({4} {4})\">\n{5}</g>\n</svg>\n",
      width + 2 * kSvgMargin, height + 2 * kSvgMargin,
      escape_markup(options.title.empty() ? summary : options.title + ": " + summary), svg_style(options.theme),
      kSvgMargin, body);
}

}  // namespace ahc::vis
