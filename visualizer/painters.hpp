// Draws a Scene for a terminal, as an SVG picture, or as the data that a page replays (web/replay.js, web/scene.js).
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/internal/text_painter.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {

// How an answer was judged, as every picture shows it.
struct Outcome {
  std::optional<std::int64_t> score{};  // 0 for a failure
  std::string verdict{};                // "TLE"; empty if the answer was accepted, or if there is none
  std::string meaning{};                // "time limit exceeded"
  std::string message{};

  bool is_rejected() const { return !verdict.empty(); }

  // The first words of a rejected answer's picture.
  std::string headline() const { return verdict + " (" + meaning + "), " + (score ? "score 0" : "no score"); }
  std::string explanation() const { return headline() + (message.empty() ? "" : ": " + message); }

  // The caption of a walk, whose own score may not count.
  std::string qualified(const std::string& caption) const {
    return is_rejected() ? caption + " (this does not count)" : caption;
  }
};

struct TerminalOptions {
  int width = kDefaultTextWidth;
  bool colour = false;
  std::size_t step = kLastStep;
  std::optional<Cell> close_up{};  // show the cells around this one in full detail, in place of the whole board
  Outcome outcome{};
};

// The text painter's picture in colour, with its legend and a close-up of any fault.
std::string paint_terminal(const Scene& scene, const TerminalOptions& options);

struct SvgOptions {
  std::string title{};
  std::size_t step = kLastStep;
  ThemeChoice theme = ThemeChoice::kAuto;  // kAuto follows the reader's system
  Outcome outcome{};
};

// With a caption and a legend. It has no script and refers to no other file.
std::string paint_svg(const Scene& scene, const SvgOptions& options);

// Safe between tags and inside a quoted attribute. What XML does not allow is written as \xNN.
std::string escape_markup(std::string_view text);

// Without the padding, which browsers do not need.
std::string base64(const std::string& bytes);

// It is drawn by its walks or by its page, or else it has an obstacle.
struct ShownAnswer {
  std::string name;
  Outcome outcome{};
  std::vector<Walk> walks{};          // one for each board
  std::string page{};                 // by the contest's own tool
  std::string obstacle{};             // why it has no picture
  std::optional<std::string> text{};  // for the web visualizer
  std::optional<double> seconds{};    // at which a search had it
};

// The contest's web visualizer, and what it is given besides an answer.
struct WebCase {
  std::string url;
  std::string input;
  std::string seed{};
};

// A figure from inside a search.
struct PlotPoint {
  double seconds;
  std::string measure;
  std::string series;
  double value;
};

// The search, if there is one, and the answers stand side by side: one or two in all.
struct Replay {
  std::string title;
  std::vector<SceneBoard> boards{};
  std::vector<ShownAnswer> answers{};
  std::vector<ShownAnswer> search{};
  std::vector<PlotPoint> plots{};
  bool is_higher_better = true;
  std::optional<WebCase> web{};
  std::string note{};
  std::optional<std::size_t> board{};  // shown first; by default the first with a fault
  std::size_t step = kLastStep;        // likewise
  ThemeChoice theme = ThemeChoice::kAuto;
};

// {count, alphabet, digits}: the distinct numbers, and for each number its index among them in as few bits as
// will do, lowest first, six bits to a digit from '?' to '~'. So a step of a walk takes about two bits.
nlohmann::json pack_numbers(const std::vector<std::int64_t>& numbers);

nlohmann::json boards_json(const std::vector<SceneBoard>& boards);
nlohmann::json answer_json(const std::vector<SceneBoard>& boards, const ShownAnswer& answer);
nlohmann::json replay_json(const Replay& replay);

std::string paint_html(const Replay& replay);

struct Page {
  std::string title;
  std::string name;  // the page is made of NAME_page.html, NAME_page.css and NAME_page.js
  bool has_plots = false;
  ThemeChoice theme = ThemeChoice::kAuto;
  bool is_served = false;  // it may ask its server for data, and show the web visualizer
};

// JSON that a script reads by its id when it needs it. Until then it costs a browser next to nothing.
std::string data_block(const std::string& id, const nlohmann::json& data);

// One HTML file: styles, scripts and data inside, and a policy that forbids other requests.
std::string assemble_page(const Page& page, const std::string& data_blocks);

}  // namespace ahc::vis
