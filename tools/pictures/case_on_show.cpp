#include "pictures/case_on_show.hpp"

#include "support/format.hpp"
#include "workspace/latest_files.hpp"

namespace ahc {
namespace {

CaseOnShow load_case(const Workspace& workspace, const CaseOfRun& wanted) {
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, wanted.run);
  const CaseResult entry = find_case(store, run, wanted.name);
  return {workspace.problem_with_only(run.problem.name, run.conditions.settings),
          {entry.input.description(), store.input(entry.input.id)},
          {stored_answer(store, run, entry)},
          entry.input.seed};
}

CaseOnShow load_case(const Workspace& workspace, const CaseOfFiles& wanted) {
  CaseOnShow shown{workspace.problem(wanted.problem), wanted.input};
  if (wanted.answer) shown.answers.push_back({*wanted.answer});
  return shown;
}

CaseOnShow load_case(const Workspace& workspace, LatestCase /*wanted*/) {
  const std::optional<LastCase> last = load_last_case(workspace);
  if (!last) throw UsageError("there is nothing to show yet. Run a case first, for example: ahc run 0");
  return {workspace.problem_with_only(last->problem, last->settings),
          last->input,
          {{{"ahc run", last->answer.content}, last->result}}};
}

CaseOnShow load_case(const Workspace& workspace, const CaseOfSeed& wanted) {
  const Store store = workspace.open_store();
  const auto& [owner, seed] = wanted;
  if (owner && (store.has_run_named(*owner) || !workspace.has_problem(*owner)))
    return load_case(workspace, CaseOfRun{*owner, {seed}});
  const std::optional<LastCase> last = load_last_case(workspace);
  const bool was_run_last =
      last && last->input.name == CaseRef{.seed = seed}.description() && owner.value_or(last->problem) == last->problem;
  if (was_run_last && !last->is_before_a_batch) return load_case(workspace, LatestCase{});
  const std::vector<Run> runs = own_runs(workspace, store.runs());
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    if (run->problem.name == owner.value_or(runs.back().problem.name) && !run->is_imported() &&
        case_named(store, *run, {seed}))
      return load_case(workspace, CaseOfRun{std::to_string(run->id), {seed}});
  }
  if (was_run_last) return load_case(workspace, LatestCase{});
  throw InputError(fmt::format("seed {0} has no answer yet. To make one: ahc run {0}", seed));
}

AnswerOnShow rival_answer(const Workspace& workspace, const CaseOnShow& shown, const std::string& word) {
  if (fs::exists(word)) return {read_file(word)};
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, word);
  for (const CaseResult& entry : store.results(run).cases) {
    if (store.input(entry.input.id) == shown.input.content) return stored_answer(store, run, entry);
  }
  throw InputError(fmt::format("the run {} has no answer to this input", quote(run.name)));
}

std::string page_of_png(const std::string& png) {
  return fmt::format(
      R"(<html><body><img alt="The contest's picture" style="max-width: 100%" src="data:image/png;base64,{}"></body></html>)",
      vis::base64(png));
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

AnswerOnShow stored_answer(const Store& store, const Run& run, const CaseResult& entry) {
  if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no answers to draw");
  return {{run.name, store.outputs(run, entry.position).answer}, entry.result};
}

CaseOnShow find_case_to_show(const Workspace& workspace, const CaseToShow& wanted,
                             const std::optional<std::string>& rival) {
  CaseOnShow shown = std::visit([&](const auto& source) { return load_case(workspace, source); }, wanted);
  if (rival) shown.answers.push_back(rival_answer(workspace, shown, *rival));
  return shown;
}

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

void draw_answer(const Problem& problem, const Text& input, const std::optional<Text>& answer,
                 std::vector<SceneBoard>& boards, vis::ShownAnswer& shown) {
  std::vector<Scene> scenes = problem.scenes(input, answer);
  if (scenes.empty()) {
    try {
      shown.page = convert_picture(problem.picture(input, answer), ".html");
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
