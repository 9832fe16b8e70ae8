// The pages, and answers to one input as the data that a page replays (web/replay.js, web/scene.js).
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/scene.hpp"
#include "visualizer/painters.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {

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

// The search, if there is one, and the answers stand side by side: one or two in all.
struct Replay {
  std::string title;
  std::vector<SceneBoard> boards{};
  std::vector<ShownAnswer> answers{};
  std::vector<ShownAnswer> search{};
  bool is_higher_better = true;
  std::optional<WebCase> web{};
  std::string note{};
  std::optional<std::size_t> board{};  // shown first; by default the first with a fault
  std::size_t step = kLastStep;        // likewise
  ThemeChoice theme = ThemeChoice::kAuto;
};

// {count, alphabet, digits}: the distinct numbers, and for each number its index among them in as few bits as
// will do, lowest first, six bits to a digit from '?' to '~'. So a step of a walk takes about two bits.
nlohmann::json pack_numbers(std::span<const std::int64_t> numbers);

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
