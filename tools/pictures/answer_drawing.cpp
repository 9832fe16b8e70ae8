#include "pictures/answer_drawing.hpp"

#include <algorithm>
#include <utility>

#include "pictures/picture_formats.hpp"

namespace ahc {
namespace {

// Some wrong answers break no rule on the way, as a route that is too long. Their error is marked at the walk's end.
void mark_error(std::vector<Walk>& walks, const std::string& error) {
  if (std::ranges::none_of(walks, [](const Walk& walk) { return walk.fault.has_value(); }))
    walks.front().fault = {walks.front().steps.back().cell, error};
}

}  // namespace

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
