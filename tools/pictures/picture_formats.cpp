#include "pictures/picture_formats.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <filesystem>

#include "support/format.hpp"
#include "support/usage_error.hpp"

namespace ahc {
namespace {

// Browsers need no padding.
std::string page_of_png(const std::string& png) {
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<std::string::const_iterator, 6, 8>>;
  return fmt::format(
      R"(<html><body><img alt="The contest's picture" style="max-width: 100%" src="data:image/png;base64,{}"></body></html>)",
      std::string(Base64(png.begin()), Base64(png.end())));
}

std::string svg_inside(const std::string& page) {
  constexpr std::string_view kEndTag = "</svg>";
  const std::size_t begin = page.find("<svg");
  const std::size_t end = page.rfind(kEndTag);
  if (begin < end && end != std::string::npos) return page.substr(begin, end + kEndTag.size() - begin) + '\n';
  throw UsageError("the contest's own picture contains no SVG. Use --out FILE.html");
}

}  // namespace

std::string convert_picture(const Text& picture, const std::string& ending) {
  const std::string drawn = std::filesystem::path(picture.name).extension();
  if (ending == ".html" && drawn == ".png") return page_of_png(picture.content);
  if (ending == ".html" || ending == drawn) return picture.content;
  if (ending == ".svg" && drawn == ".html") return svg_inside(picture.content);
  throw UsageError(fmt::format("the contest's tool draws {}. Use --out FILE{}", quote(picture.name), drawn));
}

}  // namespace ahc
