// Keyed mazes as a Problem.

#include "maze/features.hpp"
#include "maze/scene.hpp"
#include "problems/maze/generator.hpp"
#include "problems/maze/scorer.hpp"
#include "problems/registry.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc::maze {
namespace {

// The score is the sum of the steps over the mazes that have a route.
Judgement judge_claims(const std::vector<Maze>& mazes, const std::vector<Claim>& claims) {
  Judgement judgement;
  for (std::size_t i = 0; i < mazes.size(); ++i) {
    const Ruling ruling = rule_on(mazes[i], claims[i]);
    if (!ruling.error.empty())
      return {.error = (mazes.size() > 1 ? fmt::format("maze {}: ", i + 1) : "") + ruling.error};
    if (claims[i].steps) judgement.score = judgement.score.value_or(0) + *claims[i].steps;
    if (!ruling.is_proved) {
      judgement.note = fmt::format(
          "the route is legal, but optimality is unchecked, because cells * 2^kinds is over {}", kMostRefereeStates);
    }
  }
  if (!judgement.score) judgement.note = "there is indeed no route";
  return judgement;
}

nlohmann::json details_of(const Maze& maze, const Claim& claim) {
  const Ruling ruling = rule_on(maze, claim);
  nlohmann::json cells = nlohmann::json::array();
  if (ruling.replay) {
    for (const Cell cell : ruling.replay->cells) cells.push_back({maze.grid.row_of(cell), maze.grid.column_of(cell)});
  }
  return {
      {"steps", or_null(claim.steps)}, {"error", ruling.error}, {"proved_optimal", ruling.is_proved}, {"cells", cells}};
}

Scene scene_of_start(const Maze& maze, const Format& format) {
  return scene_of(maze, format, std::vector<Visit>{{maze.start, 0, 0}});
}

Scene scene_of_claim(const Maze& maze, const Format& format, const Claim& claim) {
  if (!claim.moves) {
    Scene scene = scene_of_start(maze, format);
    scene.walk.claim = claim.steps ? fmt::format("length {}", *claim.steps) : "no route";
    if (claim.steps > 0) scene.walk.remark = "the answer does not list its moves (see --route)";
    return scene;
  }
  const Replay replay = replay_route(maze, *claim.moves);
  std::vector<Visit> visits{{maze.start, 0, 0}};
  for (const char letter : *claim.moves) {
    const bool is_step = direction_of(letter).has_value();
    const std::size_t move = visits.size();
    if (move == replay.cells.size()) break;
    if (is_step || letter == '(')
      visits.push_back({replay.cells[move], replay.held[move], visits.back().steps + is_step});
  }
  Scene scene = scene_of(maze, format, visits);
  if (!replay.fault.empty()) scene.walk.fault = {replay.cells.back(), replay.fault};
  return scene;
}

// Among several mazes, the reader must see which is which, and which ones are answered wrongly.
void tell_apart(const Input& input, const std::vector<Claim>& claims, std::vector<Scene>& scenes) {
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    Walk& walk = scenes[i].walk;
    walk.remark = fmt::format("maze {} of {}{}{}", i + 1, scenes.size(), walk.remark.empty() ? "" : ": ", walk.remark);
    if (claims.empty() || walk.fault) continue;
    const std::string error = rule_on(input.mazes[i], claims[i]).error;
    if (!error.empty()) walk.fault = {walk.steps.back().cell, error};
  }
}

class MazeProblem final : public Problem {
 public:
  explicit MazeProblem(const Recipe& recipe) : recipe_(recipe) {}

  Objective objective() const override { return Objective::kMinimise; }
  double time_limit() const override { return kTimeLimit; }
  std::string tools_fingerprint() const override { return "1"; }
  std::string generator_fingerprint() const override { return to_string(recipe_); }

  void generate(std::span<const Seed> seeds, const InputSink& sink) const override {
    for (const Seed seed : seeds) sink(seed, to_text(generate_maze(seed, recipe_), recipe_.format));
  }

  // Of a file with several mazes, the greatest of each.
  Features features(const Text& text) const override { return features_of(parse(text)); }

  Judgement judge(const Text& text, const Text& answer) const override {
    const Input input = parse(text);
    try {
      return judge_claims(input.mazes, parse_claims(input, answer));
    } catch (const InputError& unreadable_answer) {
      return {.error = unreadable_answer.what()};
    }
  }

  nlohmann::json details(const Text& text, const Text& answer) const override {
    const Input input = parse(text);
    nlohmann::json mazes = nlohmann::json::array();
    try {
      const std::vector<Claim> claims = parse_claims(input, answer);
      for (std::size_t i = 0; i < claims.size(); ++i) mazes.push_back(details_of(input.mazes[i], claims[i]));
    } catch (const InputError&) {
      mazes.clear();  // the judgement says why the answer cannot be read
    }
    return {{"mazes", mazes}};
  }

  std::vector<Scene> scenes(const Text& text, const std::optional<Text>& answer) const override {
    const Input input = parse(text);
    std::vector<Claim> claims;
    std::optional<WalkFault> unreadable;
    try {
      if (answer) claims = parse_claims(input, *answer);
    } catch (const InputError& error) {
      unreadable = {input.mazes.front().start, error.what()};
    }
    std::vector<Scene> drawn;
    drawn.reserve(input.mazes.size());
    for (const Maze& maze : input.mazes) {
      drawn.push_back(claims.empty() ? scene_of_start(maze, input.format)
                                     : scene_of_claim(maze, input.format, claims[drawn.size()]));
    }
    if (unreadable) drawn.front().walk.fault = unreadable;
    if (drawn.size() > 1) tell_apart(input, claims, drawn);
    return drawn;
  }

  KeyValues solver_environment() const override {
    return {{setting::kFormat, std::string(recipe_.format.name)}, {setting::kRoute, "1"}};
  }

 private:
  Input parse(const Text& text) const { return parse_input(text, recipe_.format, "--set format="); }

  Recipe recipe_;
};

}  // namespace

std::unique_ptr<Problem> make_problem(const KeyValues& settings) {
  return std::make_unique<MazeProblem>(recipe_from(settings));
}

}  // namespace ahc::maze
