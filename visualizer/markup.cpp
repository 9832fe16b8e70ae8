#include "visualizer/markup.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "core/utf8.hpp"

namespace ahc::vis {

std::string escape_markup(std::string_view text) {
  std::string escaped = printable(text);
  boost::replace_all(escaped, "&", "&amp;");
  boost::replace_all(escaped, "<", "&lt;");
  boost::replace_all(escaped, ">", "&gt;");
  boost::replace_all(escaped, "\"", "&quot;");
  return escaped;
}

}  // namespace ahc::vis
