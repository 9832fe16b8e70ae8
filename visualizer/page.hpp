// Puts a page together as one HTML file: styles, scripts and data inside, and a policy that forbids other requests.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "visualizer/theme.hpp"

namespace ahc::vis {

// Safe between tags and inside a quoted attribute. What XML does not allow is written as \xNN.
std::string escape_markup(std::string_view text);

struct Page {
  std::string title;
  std::string name;  // the page is made of NAME_page.html, NAME_page.css and NAME_page.js
  bool has_plots = false;
  ThemeChoice theme = ThemeChoice::kAuto;
  bool is_served = false;  // it may ask its server for data, and show the web visualizer
};

// JSON that a script reads by its id when it needs it. Until then it costs a browser next to nothing.
std::string data_block(const std::string& id, const nlohmann::json& data);

std::string assemble_page(const Page& page, const std::string& data_blocks);

}  // namespace ahc::vis
