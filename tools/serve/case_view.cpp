#include "serve/case_view.hpp"

#include <algorithm>

#include "pictures/answer_drawing.hpp"
#include "pictures/case_on_show.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

struct StoredCase {
  Text input;
  std::optional<Seed> seed;
  std::vector<vis::ShownAnswer> answers;  // each with its text, or else its obstacle
  nlohmann::json errors = nlohmann::json::array();
};

StoredCase read_case(const Store& store, const std::vector<Run>& runs, const std::string& label) {
  std::optional<CaseRef> input;
  StoredCase stored;
  for (const Run& run : runs) {
    const std::vector<CaseResult> results = store.results(run).cases;
    const auto entry = std::ranges::find_if(results, [&](const CaseResult& result) {
      return input ? result.input.id == input->id : result.input.label() == label;
    });
    if (entry == results.end() && input) {
      stored.answers.push_back({.name = run.name, .obstacle = "this run has no answer to this input"});
      continue;
    }
    if (entry == results.end()) {
      throw HttpError(HttpError::kNotFound,
                      fmt::format("the run {} has no finished case {}", quote(run.name), quote(label)));
    }
    if (!input) input = entry->input;
    vis::ShownAnswer& answer = stored.answers.emplace_back(vis::ShownAnswer{run.name, outcome_of(entry->result)});
    try {
      answer.text = stored_answer(store, run, *entry).text.content;
      stored.errors.push_back({{"name", run.name}, {"text", store.outputs(run, entry->position).errors}});
    } catch (const InputError& gone) {
      answer.obstacle = gone.what();
    }
  }
  stored.input = {input.value().description(), store.input(input.value().id)};
  stored.seed = input.value().seed;
  return stored;
}

void draw_stored_answer(const Workspace& workspace, const Run& run, const Text& input, std::vector<SceneBoard>& boards,
                        vis::ShownAnswer& answer) {
  const std::optional<std::string> text = std::exchange(answer.text, std::nullopt);
  if (!text) return;
  try {
    const ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
    draw_answer(*problem.rules, input, Text{run.name, *text}, boards, answer);
  } catch (const InputError& error) {
    answer.obstacle = error.what();
  }
}

}  // namespace

void offer_web_visualizer(const Workspace& workspace, VisualizerHost& host, const std::string& problem,
                          const Text& input, std::optional<Seed> seed, vis::Replay& replay) {
  try {
    replay.web = {host.url_for(workspace, problem), input.content, seed ? std::to_string(*seed) : ""};
  } catch (const InputError& error) {
    replay.note = fmt::format("The web visualizer is not shown: {}.", error.what());
  }
}

nlohmann::json case_view(const Workspace& workspace, const std::vector<Run>& runs, const std::string& label,
                         VisualizerHost* host) {
  StoredCase stored = read_case(workspace.open_store(), runs, label);
  const std::string& problem = runs.front().problem.name;
  vis::Replay replay{.title = stored.input.name,
                     .answers = std::move(stored.answers),
                     .is_higher_better = runs.front().objective == Objective::kMaximise};
  const bool is_named = workspace.config_of(problem).web_visualizer.has_value();
  if (host != nullptr && (is_named || !is_built_in_name(problem)))
    offer_web_visualizer(workspace, *host, problem, stored.input, stored.seed, replay);
  for (std::size_t run = 0; run < runs.size() && !replay.web; ++run)
    draw_stored_answer(workspace, runs[run], stored.input, replay.boards, replay.answers[run]);
  return {{"replay", vis::replay_json(replay)}, {"errors", stored.errors}, {"hasWebVisualizer", is_named}};
}

}  // namespace ahc
