#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <vector>

#include "support/format.hpp"
#include "visualizer/page.hpp"
#include "visualizer/painters.hpp"
#include "visualizer/svg_board.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {
namespace {

// In pixels.
constexpr double kSvgBoardSide = 850;
constexpr double kSvgLargestCell = 56;
constexpr double kSvgNarrowestText = 520;
constexpr double kSvgMargin = 20;
constexpr double kSvgLineHeight = 22;
constexpr double kSvgLetterWidth = 7.2;  // a generous mean: the reader's font is not known

struct SvgLegendEntry {
  std::string mark;
  std::string meaning;
};

std::string svg_swatch(const std::string& name, int thickness) {
  return fmt::format(R"(<path class="{}" d="M-9 0H9" stroke-width="{}"/>)", name, thickness);
}

std::vector<SvgLegendEntry> svg_legend_entries(const Scene& scene, std::size_t step) {
  const auto& [board, walk] = scene;
  std::vector<SvgLegendEntry> entries{{kSvgStartMark, "start"}};
  if (walk.clamp(step) > 0) entries.push_back({kSvgEndMark, "end"});
  if (!board.pieces.empty()) {
    entries.push_back({svg_swatch("closed", 18), "rest of a used " + board.piece_name});
    entries.push_back({svg_swatch(fmt::format("v{}", kValueBands - 2), 18),
                       unused_name(walk, step) + ", shaded by " + board.value_name});
  }
  std::set<SymbolShape> listed;
  for (const Symbol& symbol : board.symbols) {
    if (listed.insert(symbol.shape).second) entries.push_back({svg_symbol_mark(symbol), symbol.name});
  }
  const auto jumps = [&grid = board.grid](const WalkStep& from, const WalkStep& to) {
    return is_jump(grid, from.cell, to.cell);
  };
  const auto walked = std::span(walk.steps).first(walk.clamp(step) + 1);
  if (std::ranges::adjacent_find(walked, jumps) != walked.end()) {
    entries.push_back(
        {fmt::format(R"(<path class="s{}" d="M-9 0H9" stroke-width="2" stroke-dasharray="4"/>)", kPlainColour),
         board.jump_name});
  }
  for (const Leg& leg : walk.legs) {
    if (walk.legs.size() == 1 || leg.first_step > step) break;
    entries.push_back({svg_swatch(fmt::format("s{}", colour_of_hue(leg.hue)), 6),
                       leg.cause.empty() ? leg.name : fmt::format("step {}: {}", leg.first_step, leg.cause)});
  }
  return entries;
}

// Lays a picture out from the top down.
class SvgColumn {
 public:
  explicit SvgColumn(double width) : width_(width) {}

  void add_text(std::string_view text, const char* attributes) {
    if (text.empty()) return;
    // A line that is too long is squeezed rather than cut.
    const bool is_long = static_cast<double>(text.size()) * kSvgLetterWidth > 1.15 * width_;
    body_ += fmt::format("<text y=\"{}\" {}{}>{}</text>\n", height_ + 14, attributes,
                         is_long ? fmt::format(R"( textLength="{}" lengthAdjust="spacingAndGlyphs")", width_) : "",
                         escape_markup(text));
    height_ += kSvgLineHeight;
  }

  void add_board(const std::string& board, double cell_pixels, int rows) {
    constexpr double kGap = 12;
    body_ += fmt::format("<g transform=\"translate(0 {}) scale({:.6g})\" text-anchor=\"middle\">\n{}</g>\n",
                         height_ + kGap, cell_pixels / kSvgCell, board);
    height_ += std::ceil(cell_pixels * rows) + 2 * kGap;
  }

  void add_legend(const std::vector<SvgLegendEntry>& entries) {
    constexpr double kMarkWidth = 20;
    constexpr double kGap = 12;
    double x = 0;
    for (const auto& [mark, meaning] : entries) {
      const double width = kMarkWidth + static_cast<double>(meaning.size()) * kSvgLetterWidth;
      if (x > 0 && x + width > width_) {
        x = 0;
        height_ += kSvgLineHeight;
      }
      body_ += fmt::format(
          "<g transform=\"translate({:.0f} {})\"><g transform=\"translate(7 10) scale(.75)\" text-anchor=\"middle\">{}"
          "</g><text class=\"muted\" x=\"{}\" y=\"14\">{}</text></g>\n",
          x, height_, mark, kMarkWidth, escape_markup(meaning));
      x += width + kGap;
    }
    height_ += kSvgLineHeight;
  }

  std::string finish(std::string_view title, ThemeChoice theme) const {
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\" "
        "fill=\"none\" font-family=\"system-ui,'Segoe UI',Helvetica,Arial,sans-serif\" font-size=\"13\">\n"
        "<title>{2}</title>\n{3}<rect class=\"paper\" width=\"{0}\" height=\"{1}\" rx=\"8\"/>\n"
        "<g transform=\"translate({4} {4})\">\n{5}</g>\n</svg>\n",
        width_ + 2 * kSvgMargin, height_ + 2 * kSvgMargin, escape_markup(title), svg_style(theme), kSvgMargin, body_);
  }

 private:
  double width_;
  double height_ = 0;
  std::string body_;
};

}  // namespace

std::string paint_svg(const Scene& scene, const SvgOptions& options) {
  const auto& [board, walk] = scene;
  double cell_pixels = std::min(kSvgLargestCell, kSvgBoardSide / std::max(board.grid.rows, board.grid.columns));
  if (cell_pixels >= 2) cell_pixels = std::floor(cell_pixels);  // whole pixels keep the borders sharp

  const Outcome& outcome = options.outcome;
  const std::string caption = outcome.qualified(caption_of(scene, options.step));
  SvgColumn column(std::max(kSvgNarrowestText, std::ceil(cell_pixels * board.grid.columns)));
  column.add_text(options.title, R"(class="ink" font-size="16" font-weight="600")");
  if (outcome.is_rejected()) {
    const std::string verdict = outcome.explanation();
    column.add_text(verdict.substr(0, verdict.find('\n')), R"(class="fault" font-size="15" font-weight="600")");
  }
  column.add_text(caption, R"(class="muted")");
  column.add_text(walk.remark, R"(class="ink")");
  if (walk.shows_fault_at(options.step)) column.add_text(walk.fault->explanation, R"(class="fault" font-weight="600")");
  column.add_board(svg_board(scene, options.step, cell_pixels), cell_pixels, board.grid.rows);
  column.add_legend(svg_legend_entries(scene, options.step));
  const std::string summary = outcome.is_rejected() ? outcome.headline() : caption;
  return column.finish(options.title.empty() ? summary : options.title + ": " + summary, options.theme);
}

}  // namespace ahc::vis
