#include "visualizer/page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <sstream>

#include "core/utf8.hpp"
#include "support/format.hpp"
#include "visualizer/web_files.hpp"

namespace ahc::vis {
namespace {

// Appends a module to `script` after those that it imports, each once and without its import lines.
// So an import takes one line, and the names at the top level of all the modules must differ.
void append_module(const std::string& name, std::set<std::string>& seen, std::string& script) {
  constexpr std::string_view kPathBegin = "from \"./";
  if (!seen.insert(name).second) return;
  std::istringstream source{std::string(web_file(name))};
  std::string own;
  for (std::string line; std::getline(source, line);) {
    if (line.starts_with("import ")) {
      const std::size_t begin = line.find(kPathBegin) + kPathBegin.size();
      append_module(line.substr(begin, line.rfind('"') - begin), seen, script);
    } else {
      own += line + '\n';
    }
  }
  script += own;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped = printable(text);
  boost::replace_all(escaped, "&", "&amp;");
  boost::replace_all(escaped, "<", "&lt;");
  boost::replace_all(escaped, ">", "&gt;");
  boost::replace_all(escaped, "\"", "&quot;");
  return escaped;
}

std::string data_block(const std::string& id, const nlohmann::json& data) {
  std::string text = data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  // Without a '<', no text in the data can end the element.
  boost::replace_all(text, "<", "\\u003c");
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id, text);
}

std::string assemble_page(const Page& page, const std::string& data_blocks) {
  std::set<std::string> seen;
  std::string script;
  append_module(page.name + "_page.js", seen, script);
  const std::string style = fmt::format("{}{}{}{}", page_colours(), web_file("page.css"), web_file("player.css"),
                                        web_file(page.name + "_page.css"));
  return fmt::format(fmt::runtime(web_file("page.html")), fmt::arg("title", escape_markup(page.title)),
                     fmt::arg("theme", kThemeNames.at(static_cast<std::size_t>(page.theme))), fmt::arg("style", style),
                     fmt::arg("policy", page.is_served ? "; connect-src 'self'; frame-src http://127.0.0.1:*" : ""),
                     fmt::arg("body", web_file(page.name + "_page.html")),
                     fmt::arg("templates", web_file("player.html")), fmt::arg("data", data_blocks),
                     fmt::arg("library", page.has_plots ? web_file("chart.min.js") : ""), fmt::arg("script", script));
}

}  // namespace ahc::vis
