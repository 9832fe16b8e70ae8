// The picture in a terminal.
#include <set>

#include "core/internal/utf8.hpp"
#include "support/format.hpp"
#include "visualizer/painters.hpp"

namespace ahc::vis {
namespace {

// Of the 256 terminal colours, mid tones that read on a light background and on a dark one.
constexpr std::array<int, kHueCount> kTerminalHues{32, 172, 36, 169, 74, 166};
constexpr std::array kTerminalShades{135, 99, 69, 33, 32, 38, 37, 36};
constexpr std::array kTerminalAmbers{222, 229, 215, 179, 223};

constexpr int kCloseUpRows = 11;
constexpr int kFaultCloseUpSize = 7;

// By piece: an amber that, as far as they go round, no neighbour has. It stands in for borders in the short forms.
std::vector<int> ambers_of_pieces(const SceneBoard& board) {
  if (board.pieces.empty()) return {};
  std::vector<std::vector<Cell>> cells_of(std::ranges::max(board.pieces) + 1);
  for (Cell cell = 0; cell < board.grid.cell_count(); ++cell) cells_of[board.pieces[cell]].push_back(cell);
  constexpr int kNotChosen = kTerminalAmbers.size();
  std::vector<int> ambers(cells_of.size(), kNotChosen);
  for (std::size_t piece = 0; piece < cells_of.size(); ++piece) {
    unsigned taken = 0;
    for (const Cell cell : cells_of[piece]) {
      for (const Direction direction : kDirections) {
        const Cell other = board.grid.neighbour(cell, direction);
        if (other != kNoCell) taken |= 1U << ambers[board.pieces[other]];
      }
    }
    ambers[piece] = std::min(std::countr_one(taken), kNotChosen - 1);
  }
  return ambers;
}

class TerminalPainter {
 public:
  TerminalPainter(const Scene& scene, const TerminalOptions& options)
      : scene_(scene),
        options_(options),
        painter_(scene, options.step),
        ambers_(ambers_of_pieces(scene.board)),
        form_(options.close_up ? most_detailed_form(scene.board) : form_that_fits(scene.board, options.width)) {
    if (form_ == TextForm::kFull) std::ranges::fill(ambers_, 0);
  }

  std::string paint() const {
    const auto& [board, walk] = scene_;
    const Outcome& outcome = options_.outcome;
    const std::string caption = outcome.qualified(caption_of(scene_, options_.step));
    std::string text = outcome.is_rejected() ? styled("1", printable(outcome.explanation(), "\n")) + '\n' : "";
    text += options_.close_up ? close_up(*options_.close_up, {kCloseUpRows, options_.width})
                              : render(painter_.whole_board(options_.width));
    // The verdict stands twice, since a tall board pushes its first line off the screen.
    text += legend() + events() +
            (outcome.is_rejected() ? styled("1", outcome.headline()) + '\n' + caption : styled("1", caption)) + '\n';
    if (!walk.remark.empty()) text += printable(walk.remark) + '\n';
    if (!walk.shows_fault_at(options_.step)) return text;
    if (form_ != most_detailed_form(board))
      text += '\n' + close_up(walk.fault->cell, {kFaultCloseUpSize, kFaultCloseUpSize});
    return text + sample(kFaultLetter, Ink::kFault) + ' ' + printable(walk.fault->explanation) + '\n';
  }

 private:
  static std::string foreground(std::size_t colour) {
    if (colour == kPlainColour) return "39";
    if (colour < kPlainColour) return fmt::format("38;5;{}", kTerminalHues.at(colour));
    return fmt::format("38;5;{}", kTerminalShades.at((colour - kFirstShade) * kTerminalShades.size() / kShadeCount));
  }

  // The parameters of the escape sequence that sets a letter's colours.
  std::string style_of(const Letter& letter) const {
    switch (letter.ink) {
      case Ink::kFaint:
      case Ink::kBorder:
        return "38;5;244";
      case Ink::kValue:
        return "39";
      case Ink::kLeftOut:
        return fmt::format("38;5;16;48;5;{}", kTerminalAmbers.at(ambers_[scene_.board.pieces[letter.cell]]));
      case Ink::kPath:
        return foreground(colour_of_step(scene_.walk, letter.step));
      case Ink::kSymbol: {
        const Symbol& symbol = *scene_.board.symbol_at(letter.cell);
        return (symbol.shape == SymbolShape::kGate ? "1;7;" : "1;") + foreground(colour_of_hue(symbol.hue));
      }
      case Ink::kStart:
        return "1;7";
      case Ink::kEnd:
        return "1;38;5;231;48;5;26";
      case Ink::kFault:
        break;
    }
    return "1;38;5;231;48;5;161";
  }

  std::string styled(const std::string& style, std::string_view text) const {
    return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  std::string sample(std::string_view text, Ink ink) const { return styled(style_of({"", ink, 0}), text); }

  std::string render(const Letters& lines) const {
    std::string text;
    for (const std::vector<Letter>& line : lines) {
      for (auto letter = line.begin(); letter != line.end();) {
        const std::string style = style_of(*letter);
        std::string run;
        for (; letter != line.end() && style_of(*letter) == style; ++letter) run += letter->text;
        text += styled(style, run);
      }
      text += '\n';
    }
    return text;
  }

  // At most `size` cells around one, or as many as fit, under a line that says which.
  std::string close_up(Cell cell, Grid size) const {
    const TextForm form = most_detailed_form(scene_.board);
    size.columns = std::min(size.columns, (options_.width - 1) / (form == TextForm::kFull ? 4 : 2));
    const Grid& grid = scene_.board.grid;
    size = {std::clamp(size.rows, 1, grid.rows), std::clamp(size.columns, 1, grid.columns)};
    const int top = std::clamp(grid.row_of(cell) - size.rows / 2, 0, grid.rows - size.rows);
    const int left = std::clamp(grid.column_of(cell) - size.columns / 2, 0, grid.columns - size.columns);
    return fmt::format("rows {}-{}, columns {}-{}\n", top, top + size.rows - 1, left, left + size.columns - 1) +
           render(painter_.part({top, left, size}, form));
  }

  std::string legend() const {
    constexpr int kGap = 3;
    std::string text;
    int used = 0;
    const auto add = [&](const std::string& mark, const std::string& meaning, int mark_width = 1) {
      const int width = mark_width + 1 + static_cast<int>(meaning.size());
      const bool fits = used + kGap + width <= options_.width;
      if (used > 0) text += fits ? std::string(kGap, ' ') : "\n";
      used = (used > 0 && fits ? used + kGap : 0) + width;
      text += mark + ' ' + meaning;
    };
    const SceneBoard& board = scene_.board;
    add(sample(kStartLetter, Ink::kStart), "start");
    if (scene_.walk.clamp(options_.step) > 0) add(sample(kEndLetter, Ink::kEnd), "end");
    if (form_ == TextForm::kOverview) {
      add("⣤", "walked (--at ROW,COLUMN looks closer)");
      return text + '\n';
    }
    if (!board.pieces.empty()) {
      add(sample(kClosedLetter, Ink::kFaint), "rest of a used " + board.piece_name);
      const bool is_compact = form_ == TextForm::kCompact;
      const std::string unit = board.value_name + (is_compact ? ", in tens" : "");
      const std::string_view digits = is_compact ? "5" : "57";
      add(sample(digits, Ink::kLeftOut), unused_name(scene_.walk, options_.step) + " (" + unit + ")",
          static_cast<int>(digits.size()));
    }
    std::set<SymbolShape> listed;
    for (const Symbol& symbol : board.symbols) {
      if (!listed.insert(symbol.shape).second) continue;
      const bool is_solid = symbol.shape == SymbolShape::kSolid;
      add(is_solid ? sample(kSolidLetter, Ink::kBorder) : styled("1", {&symbol.glyph, 1}), symbol.name);
    }
    return text + '\n';
  }

  // The legs and the jumps in words, so that nothing rests on colours.
  std::string events() const {
    const auto& [board, walk] = scene_;
    std::string text;
    auto leg = walk.legs.size() > 1 ? walk.legs.begin() : walk.legs.end();
    const auto place = [&grid = board.grid](Cell cell) {
      return fmt::format("({}, {})", grid.row_of(cell), grid.column_of(cell));
    };
    for (std::size_t step = 0; step <= walk.clamp(options_.step); ++step) {
      const Cell to = walk.steps[step].cell;
      if (step > 0 && is_jump(board.grid, walk.steps[step - 1].cell, to)) {
        text += fmt::format("╌╌ step {}: {} from {} to {}\n", step, board.jump_name, place(walk.steps[step - 1].cell),
                            place(to));
      }
      for (; leg != walk.legs.end() && leg->first_step == step; ++leg) {
        text += fmt::format("{} from step {}: {}{}\n", styled(foreground(colour_of_hue(leg->hue)), "━━"), step,
                            leg->cause.empty() ? "" : leg->cause + ", ", leg->name);
      }
    }
    return text;
  }

  const Scene& scene_;
  TerminalOptions options_;
  TextPainter painter_;
  std::vector<int> ambers_;
  TextForm form_;
};

}  // namespace

std::string paint_terminal(const Scene& scene, const TerminalOptions& options) {
  return TerminalPainter(scene, options).paint();
}

}  // namespace ahc::vis
