#include "pictures/answer_drawing.hpp"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <filesystem>
#include <utility>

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

// Some wrong answers break no rule on the way, as a route that is too long. Their error is marked at the walk's end.
void mark_error(std::vector<Walk>& walks, const std::string& error) {
  if (std::ranges::none_of(walks, [](const Walk& walk) { return walk.fault.has_value(); }))
    walks.front().fault = {walks.front().steps.back().cell, error};
}

}  // namespace

std::string convert_picture(const Text& picture, const std::string& ending) {
  const std::string drawn = std::filesystem::path(picture.name).extension();
  if (ending == ".html" && drawn == ".png") return page_of_png(picture.content);
  if (ending == ".html" || ending == drawn) return picture.content;
  if (ending == ".svg" && drawn == ".html") return svg_inside(picture.content);
  throw UsageError(fmt::format("the contest's tool draws {}. Use --out FILE{}", quote(picture.name), drawn));
}

vis::Outcome outcome_of(const Result& result) {
  constexpr EnumNames<Verdict, 7> kMeanings{"verdict",
                                            {"accepted", "wrong answer", "time limit exceeded", "memory limit exceeded",
                                             "runtime error", "output limit exceeded", "internal error"}};
  if (result.verdict == Verdict::kAccepted) return {result.score};
  return {result.is_failure() ? std::optional<Score>(0) : std::nullopt, kVerdictNames[result.verdict],
          kMeanings[result.verdict], result.message};
}

Text official_picture(const Problem& problem, const Text& input, const std::optional<Text>& answer) {
  if (auto picture = problem.picture(input, answer)) return *std::move(picture);
  throw InputError("the contest has no visualizer among its tools");
}

void draw_answer(const Problem& problem, const Text& input, const std::optional<Text>& answer,
                 std::vector<SceneBoard>& boards, vis::ShownAnswer& shown) {
  std::vector<Scene> scenes = problem.scenes(input, answer);
  if (scenes.empty()) {
    try {
      shown.page = convert_picture(official_picture(problem, input, answer), ".html");
    } catch (const InputError& error) {
      shown.obstacle = error.what();
    }
    return;
  }
  if (boards.empty()) std::ranges::transform(scenes, std::back_inserter(boards), &Scene::board);
  if (!std::ranges::equal(scenes, boards, {}, &Scene::board)) {
    shown.obstacle = "its run reads the input with other settings";
    return;
  }
  for (Scene& scene : scenes) shown.walks.push_back(std::move(scene.walk));
  if (shown.outcome.verdict == kVerdictNames[Verdict::kWrongAnswer]) mark_error(shown.walks, shown.outcome.message);
}

}  // namespace ahc
