#include "interop/importing.hpp"

#include "batch/case_choice.hpp"
#include "batch/request.hpp"
#include "batch/rescoring.hpp"
#include "interop/pahcer_config.hpp"
#include "interop/standings.hpp"
#include "problems/external/input_source.hpp"
#include "problems/external/score_reader.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The configured folder, or the in/ of the official tools that the generator belongs to.
std::optional<fs::path> usual_input_folder(const Workspace& workspace, const ContestTools& tools) {
  if (tools.inputs) return workspace.root() / *tools.inputs;
  if (!tools.generator) return std::nullopt;
  const fs::path generator = workspace.root() / split_shell_line(*tools.generator).words.at(0).text;
  if (!generator.native().ends_with("/target/release/gen")) return std::nullopt;
  return (generator.parent_path() / "../../in").lexically_normal();
}

// A case's number to its input file. Empty if the numbers are seeds.
using InputFileOf = std::function<fs::path(Seed)>;

// pahcer keeps results in PROJECT/OUT_DIR/json/, and OUT_DIR may be nested.
fs::path pahcer_inputs_above(const fs::path& result_file) {
  const fs::path project = nearest_folder_with(kPahcerConfigFile, fs::absolute(result_file).parent_path());
  return project.empty() ? project : read_pahcer_config(project / kPahcerConfigFile, ".").input_pattern();
}

// The cases of a file that have an input, by their numbers.
using ImportPlan = std::map<Seed, CaseRef>;

class Importer {
 public:
  Importer(const Workspace& workspace, const ImportRequest& request)
      : workspace_(workspace),
        problem_(workspace.problem(request.problem)),
        store_(workspace.open_store(Store::IfMissing::kCreate)),
        request_(request),
        usual_inputs_(usual_input_folder(workspace, problem_.config.tools)) {}

  ImportReport import(const fs::path& file) {
    const ForeignRun foreign = read(file);
    ImportReport report{file, imported_before(foreign)};
    if (foreign.cases.empty() || (report.run && report.run->planned >= foreign.cases.size())) return report;
    const ImportPlan plan = plan_cases(foreign, report);
    if (!report.run && foreign.origin.starts_with(kBestsOrigin) && !improves_bests(foreign, plan)) return report;
    if (!report.run) carry_title(workspace_, store_, problem_, choose_jobs(workspace_, {}));
    store_.transaction([&] {
      report.run = imported_before(foreign);  // again, now that no other process can add it
      if (!report.run) report.run = create_run(foreign);
      std::set<CaseId> known;
      for (const CaseResult& entry : store_.results(*report.run).cases) known.insert(entry.input.id);
      for (const auto& [number, input] : plan) {
        if (known.contains(input.id)) continue;
        const Slot slot = store_.extend_run(*report.run, {&input, 1}).front();
        store_.record(report.run->id, slot.position, foreign.cases.at(number), {});
        ++report.added_cases;
      }
    });
    return report;
  }

 private:
  std::optional<Run> imported_before(const ForeignRun& foreign) const {
    const auto has_our_tools = [&](const Run& run) { return run.problem == problem_.key; };
    return first_where(store_.runs_of_origin(foreign.origin), has_our_tools);
  }

  ForeignRun read(const fs::path& file) {
    if (is_standings_file(file)) return published_bests(read_standings(file), store_, problem_);
    ForeignRun run = read_foreign_run(read_file(file), problem_.config.tools.score_scale);
    const bool has_zero = std::ranges::any_of(run.cases, [](const auto& entry) { return entry.second.score == 0; });
    if (has_zero && problem_.rules->objective() == Objective::kMinimise)
      throw InputError({file.native()}, external::kRoundedToZero);
    return run;
  }

  Run create_run(const ForeignRun& foreign) {
    Run run{.name = free_run_name(store_, foreign.name),
            .problem = problem_.key,
            .objective = problem_.rules->objective(),
            .created = foreign.created,
            .comment = foreign.comment,
            .origin = foreign.origin,
            .conditions = {
                .settings = problem_.settings,
                .checkout = {.worktree = workspace_.worktree(), .worktree_id = id_of_worktree(workspace_.worktree())}}};
    relate_to_contest(run.conditions, contest_of(workspace_, problem_.key.name));
    store_.create_run(run, {}, nullptr);
    return run;
  }

  bool improves_bests(const ForeignRun& foreign, const ImportPlan& plan) const {
    const Objective objective = problem_.rules->objective();
    const BestScores bests = history_of(workspace_, store_, problem_).best_scores();
    return std::ranges::any_of(plan, [&](const auto& entry) {
      const auto best = bests.find(entry.second.id);
      return best == bests.end() || is_better(objective, *foreign.cases.at(entry.first).score, best->second);
    });
  }

  InputFileOf input_files(bool is_pahcers, const fs::path& file) {
    if (request_.inputs) return std::bind_front(external::numbered_file, *request_.inputs);
    fs::path pattern = is_pahcers ? request_.pahcer_inputs : fs::path();
    if (is_pahcers && pattern.empty()) pattern = pahcer_inputs_above(file);
    if (fs::is_directory(pattern.parent_path())) return std::bind_front(with_pahcer_seed, pattern.native());
    const bool ran_on_usual = problem_.config.tools.inputs || (is_pahcers && pattern.empty());
    if (ran_on_usual && usual_inputs_ && fs::is_directory(*usual_inputs_))
      return std::bind_front(external::numbered_file, *usual_inputs_);
    if (is_pahcers) {
      warn_once(
          "the input files that pahcer ran were not found, so their numbers are used as seeds. If they are not seeds, "
          "remove the runs, and import them again with --inputs DIR");
    }
    return {};
  }

  ImportPlan plan_cases(const ForeignRun& foreign, ImportReport& report) {
    const fs::path& file = report.file;
    const InputFileOf file_of = input_files(foreign.is_pahcers, file);
    ImportPlan plan;
    std::vector<Seed> numbers;
    std::vector<Seed> missing;
    std::string first_cause;
    for (const auto& [number, result] : foreign.cases) {
      try {
        plan[number] = file_of ? case_of_file(file_of(number)) : CaseRef{};
        numbers.push_back(number);
      } catch (const InputError& error) {
        if (missing.empty()) first_cause = error.what();
        missing.push_back(number);
      }
    }
    if (numbers.empty()) throw InputError({file.native()}, "none of its cases has an input: " + first_cause);
    if (!missing.empty()) {
      report.left_out = fmt::format("{} of its {} cases were not imported: {}. {}", missing.size(),
                                    foreign.cases.size(), seed_list_text(missing), first_cause);
    }
    try {
      // A file gets its number as a seed only if that seed gives the very same input.
      for (const CaseRef& generated : cases_of_seeds(store_, problem_.key, *problem_.rules, numbers)) {
        CaseRef& planned = plan[*generated.seed];
        if (!file_of || planned.id == generated.id) planned = generated;
      }
    } catch (const InputError& error) {
      if (!file_of) throw InputError({file.native()}, error.what());
      warn_once(fmt::format("the imported cases are identified by their input files, not by seeds: {}", error.what()));
    }
    return plan;
  }

  CaseRef case_of_file(const fs::path& file) {
    if (!cases_by_file_.contains(file))
      cases_by_file_.emplace(file, store_case(store_, problem_.key, *problem_.rules, read_file(file)));
    return {.id = cases_by_file_[file], .file = file.filename()};
  }

  void warn_once(const std::string& warning) {
    if (warnings_.insert(warning).second) warn(warning);
  }

  const Workspace& workspace_;
  ChosenProblem problem_;
  Store store_;
  const ImportRequest& request_;
  std::optional<fs::path> usual_inputs_;  // for pahcer results that lie far from their config
  std::map<fs::path, CaseId> cases_by_file_;
  std::set<std::string> warnings_;
};

}  // namespace

std::vector<fs::path> result_files_at(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (const fs::path& folder : {path, path / "json"}) {
    std::error_code not_there;
    for (const fs::path& file : fs::directory_iterator(folder, not_there)) {
      const bool is_pahcers = file.filename().native().starts_with("result_") && file.extension() == ".json";
      if (is_pahcers || file.extension() == ".res") files.push_back(file);
    }
  }
  std::ranges::sort(files);
  if (fs::exists(path / kPahcerBestsFile)) files.push_back(path / kPahcerBestsFile);
  if (fs::exists(path / kStandingsInputs) && fs::exists(path / kStandingsResults))
    files.push_back(path / kStandingsResults);
  return files;
}

std::vector<ImportReport> import_results(const Workspace& workspace, const ImportRequest& request) {
  Importer importer(workspace, request);
  std::vector<ImportReport> reports;
  for (const fs::path& file : request.files) {
    try {
      reports.push_back(importer.import(file));
    } catch (const InputError& error) {
      reports.push_back({.file = file, .refusal = error.what()});
    }
  }
  return reports;
}

}  // namespace ahc
