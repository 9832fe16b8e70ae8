// Walking on Tiles (AHC002) as a Problem.
#include <numeric>

#include "problems/registry.hpp"
#include "problems/tiles/official.hpp"
#include "support/format.hpp"
#include "tiles/features.hpp"
#include "tiles/scene.hpp"

namespace ahc::tiles {
namespace {

class TilesProblem final : public Problem {
 public:
  explicit TilesProblem(int size) : size_(size) {}

  Objective objective() const override { return Objective::kMaximise; }
  double time_limit() const override { return kTimeLimit; }
  std::string tools_fingerprint() const override { return "1"; }
  std::string generator_fingerprint() const override { return fmt::format("n={}", size_); }

  void generate(std::span<const Seed> seeds, const InputSink& sink) const override {
    for (const Seed seed : seeds) sink(seed, to_text(generate_input(seed, size_)));
  }

  Features features(const Text& text) const override { return features_of(parse_input(text)); }

  Judgement judge(const Text& input, const Text& answer) const override {
    const ScoreDetail detail = compute_score_detail(parse_input(input), answer.content);
    if (detail.error.empty()) return {.score = detail.score};
    Judgement judgement{.error = detail.error};
    for (const Fault& fault : detail.faults) {
      judgement.note += fmt::format("{}step {}: {}", judgement.note.empty() ? "" : "; ", fault.step, fault.explanation);
    }
    return judgement;
  }

  nlohmann::json details(const Text& text, const Text& answer) const override {
    const Input input = parse_input(text);
    const ScoreDetail detail = compute_score_detail(input, answer.content);
    nlohmann::json cells = nlohmann::json::array();
    for (const Cell cell : detail.cells) cells.push_back({input.grid().row_of(cell), input.grid().column_of(cell)});
    nlohmann::json error_step;
    if (!detail.faults.empty()) error_step = detail.faults.front().step;
    return {{"tile_counts", detail.tile_counts}, {"cells", cells}, {"error_step", error_step}};
  }

  std::vector<Scene> scenes(const Text& text, const std::optional<Text>& answer) const override {
    const Input input = parse_input(text);
    const ScoreDetail detail = compute_score_detail(input, answer ? std::string_view(answer->content) : "");
    if (detail.faults.empty()) return {scene_of(input, detail.cells)};
    // A step on a used tile is among the cells. The other faults lead to no cell, and are marked where they begin.
    const Fault& fault = detail.faults.front();
    Scene scene = scene_of(input, std::span(detail.cells).first(fault.step));
    scene.walk.fault = {detail.cells[std::min(fault.step, detail.cells.size() - 1)],
                        fmt::format("step {}: {}", fault.step, fault.explanation)};
    return {scene};
  }

 private:
  int size_;
};

}  // namespace

std::unique_ptr<Problem> make_problem(const KeyValues& settings) {
  int size = kContestSize;
  read_problem_settings(settings, [&](Tunables& tunables) {
    tunables.integer(size, "n", 1, kLargestSize, "the number of cells on each side of the board");
  });
  return std::make_unique<TilesProblem>(size);
}

}  // namespace ahc::tiles
