#include "pictures/case_on_show.hpp"

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/usage_error.hpp"
#include "workspace/last_case.hpp"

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
  const std::vector<Run> runs = store.runs();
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

}  // namespace ahc
