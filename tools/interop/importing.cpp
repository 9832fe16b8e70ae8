#include "interop/importing.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "batch/planning.hpp"
#include "interop/foreign_run.hpp"
#include "interop/pahcer_config.hpp"
#include "problems/external/input_source.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "workspace/run_names.hpp"

namespace ahc {
namespace {

struct ImportTarget {
  Store& store;
  ProblemKey key;
  const Problem& problem;
  std::optional<fs::path> inputs;
  std::optional<fs::path> usual_inputs;  // for pahcer results that lie far from their config
};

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

InputFileOf numbered_files_in(const fs::path& folder) {
  return [folder](Seed number) { return external::numbered_file(folder, number); };
}

// pahcer keeps results in PROJECT/OUT_DIR/json/, and OUT_DIR may be nested.
std::optional<PahcerConfig> pahcer_config_above(const fs::path& result_file) {
  for (fs::path folder = fs::absolute(result_file); folder != folder.parent_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / kPahcerConfigFile)) return read_pahcer_config(folder / kPahcerConfigFile, ".");
  }
  return std::nullopt;
}

InputFileOf pahcer_input_files(const ImportTarget& target, const fs::path& file) {
  if (const auto config = pahcer_config_above(file)) {
    const fs::path pattern = config->input_pattern();
    if (fs::is_directory(pattern.parent_path())) {
      return [pattern](Seed number) { return with_pahcer_seed(pattern, number); };
    }
  }
  if (target.usual_inputs && fs::is_directory(*target.usual_inputs)) return numbered_files_in(*target.usual_inputs);
  warn(file.native() +
       ": the input files that pahcer ran were not found, so their numbers are taken for seeds. "
       "If they are not, remove the run and import it with --inputs DIR");
  return {};
}

class Importer {
 public:
  explicit Importer(const ImportTarget& target) : target_(target) {}

  std::vector<CaseRef> plan(const ForeignRun& foreign, const fs::path& file) {
    InputFileOf file_of;
    if (target_.inputs) {
      file_of = numbered_files_in(*target_.inputs);
    } else if (foreign.format == ForeignFormat::kPahcer) {
      file_of = pahcer_input_files(target_, file);
    }
    std::vector<Seed> numbers;
    numbers.reserve(foreign.cases.size());
    for (const auto& [number, result] : foreign.cases) numbers.push_back(number);
    if (!file_of) return cases_of_seeds(target_.store, target_.key, target_.problem, numbers);

    std::vector<CaseRef> cases;
    cases.reserve(numbers.size());
    for (const Seed number : numbers) cases.push_back(case_of_file(file_of(number)));
    label_generated(cases, numbers);
    return cases;
  }

  std::optional<Run> imported_before(const ForeignRun& foreign) const {
    for (const Run& run : target_.store.runs_of_origin(foreign.origin)) {
      if (run.problem.name == target_.key.name) return run;
    }
    return std::nullopt;
  }

  Run add(const ForeignRun& foreign, const std::vector<CaseRef>& plan) {
    Run run{.name = free_run_name(target_.store, foreign.name),
            .problem = target_.key,
            .objective = target_.problem.objective(),
            .created = foreign.created,
            .comment = foreign.comment,
            .origin = foreign.origin};
    target_.store.create_run(run, plan, nullptr);
    std::int64_t position = 0;
    for (const auto& [number, result] : foreign.cases) target_.store.record(run.id, position++, result, {});
    return run;
  }

 private:
  CaseRef case_of_file(const fs::path& file) {
    if (!cases_by_file_.contains(file)) {
      const Text input = read_file(file);
      cases_by_file_[file] = target_.store.add_case(target_.key, input.content, target_.problem.features(input));
    }
    return {.id = cases_by_file_[file], .file = file.filename()};
  }

  // A file gets its number as a seed only if that seed gives the very same input.
  void label_generated(std::vector<CaseRef>& cases, const std::vector<Seed>& numbers) const {
    try {
      const auto generated = cases_of_seeds(target_.store, target_.key, target_.problem, numbers);
      for (std::size_t index = 0; index < cases.size(); ++index) {
        if (generated[index].id == cases[index].id) cases[index] = generated[index];
      }
    } catch (const InputError& error) {
      warn(fmt::format("the imported cases are known by their files alone: {}", error.what()));
    }
  }

  const ImportTarget& target_;
  std::map<fs::path, CaseId> cases_by_file_;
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
  return files;
}

std::vector<ImportReport> import_results(const Workspace& workspace, const ImportRequest& request) {
  const ChosenProblem problem = workspace.problem(request.problem);
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const ImportTarget target{store, problem.key, *problem.rules, request.inputs,
                            usual_input_folder(workspace, problem.config.tools)};
  const std::vector<fs::path>& files = request.files;
  Importer importer(target);
  std::vector<ForeignRun> foreign_runs;
  std::vector<std::vector<CaseRef>> plans;
  for (const fs::path& file : files) {
    const ForeignRun& foreign = foreign_runs.emplace_back(read_foreign_run(read_file(file)));
    plans.push_back(importer.imported_before(foreign) ? std::vector<CaseRef>{} : importer.plan(foreign, file));
  }
  std::vector<ImportReport> reports;
  store.transaction([&] {
    for (std::size_t index = 0; index < files.size(); ++index) {
      const ForeignRun& foreign = foreign_runs[index];
      const auto before = importer.imported_before(foreign);
      const auto was_rounded = [](const auto& entry) { return entry.second.score && !entry.second.message.empty(); };
      reports.push_back({files[index], before ? *before : importer.add(foreign, plans[index]), !before,
                         static_cast<std::size_t>(std::ranges::count_if(foreign.cases, was_rounded))});
    }
  });
  return reports;
}

}  // namespace ahc
