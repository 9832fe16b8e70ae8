#include "snapshot/taking.hpp"

#include <algorithm>

#include "core/settings.hpp"
#include "snapshot/cargo_run.hpp"
#include "snapshot/command_words.hpp"
#include "snapshot/compiler_call.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/main_call.hpp"
#include "snapshot/solver_files.hpp"
#include "snapshot/sources.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"

namespace ahc {
namespace {

// The names under which a command would know what the problem's build makes.
std::vector<std::string> product_names(const ProblemConfig& config, const std::optional<CompilerCall>& call) {
  std::vector<std::string> names;
  for (const PlacedWord& word : placed_words(config.solver.value_or("") + "\n" + (call ? "" : *config.build))) {
    if (word.is_looked_up_on_path() || word.text.starts_with('-')) continue;
    names.push_back(word.path().filename());
    if (word.path().extension() == ".java") names.push_back(word.path().stem());
  }
  if (call)
    names.push_back(ParsedCall(*call).compiler == Compiler::kCargo ? "target" : ParsedCall(*call).output().filename());
  return names;
}

// Of a build that is more than one compiler call, any compiled or missing program may be a product.
bool needs_the_build(const std::string& command, const ProblemConfig& config, const BuildSite& site) {
  if (!config.build) return false;
  if (command == config.solver) return true;
  const std::optional<CompilerCall> call = planned_call(*config.build, site);
  std::string scripts;
  for (const PlacedWord& word : placed_words(command)) {
    if (!word.may_name_a_file()) continue;
    const fs::path file = site.workspace / word.path();
    if (starts_as_text(file)) {
      scripts += content_if_readable(file, kLargestSource).value_or("");
    } else if (!call && (word.is_program || is_code(file)) &&
               !(fs::exists(file) && is_system_file(file, site.workspace))) {
      return true;
    }
  }
  return std::ranges::any_of(product_names(config, call), [&](const std::string& name) {
    const bool is_plain_word = name.find('.') == std::string::npos && !name.empty() && std::islower(name.front()) != 0;
    return mentions(command, name) ||
           (is_plain_word ? scripts.find("/" + name) != std::string::npos : mentions(scripts, name));
  });
}

class SnapshotTaker {
 public:
  explicit SnapshotTaker(const SnapshotRequest& request)
      : request_(request),
        config_(request.config),
        workspace_(request.site.workspace),
        spec_(request.solver),
        recipe_{.workspace = workspace_, .library = shared_folder() / "solver", .command = spec_.command},
        build_(request.site),
        files_(workspace_) {}

  FrozenSolver take() {
    build();
    add_built_sources(files_, build_);
    for (const StoredFile& file : files_.files()) {
      if (file.role == FileRole::kSource) recipe_.compiled.push_back(file.path);
    }
    add_runnable_files();
    describe_sources();
    if (request_.saves_other_sources) add_other_sources(files_);
    if (request_.saves_other_sources && !recipe_.build.empty() && recipe_.compile.words.empty()) {
      for (const fs::path& folder : request_.site.include_folders()) add_headers_in(files_, folder);
    }
    FrozenSolver solver{spec_, std::make_shared<const Snapshot>(recipe_, files_.take())};
    // A Solver on the library reads both, and few other programs do.
    solver.spec.keeps_own_margin = mentions_setting(solver, setting::kWork) && mentions_setting(solver, setting::kList);
    return solver;
  }

 private:
  bool is_own_solver() const { return spec_.command == config_.solver; }

  std::size_t runnable_count() const { return std::ranges::count_if(files_.files(), &StoredFile::is_runnable); }

  void build() {
    const bool is_built_in_with_build = spec_.is_built_in && config_.build;
    if (is_built_in_with_build || needs_the_build(spec_.command, config_, request_.site)) {
      recipe_.build = *config_.build;
      build_.run(recipe_.build, config_.solver.value_or(""));
    }
    if (const auto cargo = find_cargo_run(spec_.command)) {
      const std::size_t earlier = build_.compilations().size();
      build_.run(cargo->build, "");
      recipe_.build += (recipe_.build.empty() ? "" : "\n") + cargo->build;
      recipe_.command = cargo->with_program(std::span(build_.compilations()).subspan(earlier), workspace_);
    }
    recipe_.doubt = build_.doubt();
  }

  void add_runnable_files() {
    const std::optional<fs::path> program = program_of(spec_.command, workspace_);
    if (spec_.is_built_in) {
      add_frozen_files(files_, FileRole::kFrozen, {*program});
    } else {
      add_frozen_files(files_, FileRole::kFrozen, files_named_by(spec_.command, workspace_));
      add_frozen_files(files_, FileRole::kFrozen, {config_.freeze.begin(), config_.freeze.end()});
      program_of(recipe_.command, workspace_);
      add_frozen_files(files_, FileRole::kModule, files_named_by(recipe_.command, workspace_));
      const std::size_t named_count = runnable_count();
      const auto is_shared_library = [](const Compilation& made) { return ParsedCall(made.call).has("-shared"); };
      if (!is_one_executable(recipe_.command, workspace_) ||
          std::ranges::any_of(build_.compilations(), is_shared_library)) {
        recipe_.live_code = add_workspace_code(files_, recipe_.command, config_.tools);
      }
      // One program is given the copies of the files that its command names. All else goes by the folder it runs in.
      spec_.runs_in_frozen_folder = runnable_count() > named_count || !config_.freeze.empty() ||
                                    (named_count > 0 && programs_in(recipe_.command).size() > 1);
    }
    if (!program) return;
    spec_.program = *program;
    const std::string* const content = files_.content_of(*program);
    spec_.program_hash = content_hash(content != nullptr ? *content : read_file(*program, kMostFrozenBytes).content);
  }

  void describe_sources() {
    std::vector<fs::path> programs;
    for (const StoredFile& file : files_.files()) {
      if (file.is_used_by_solver() && is_machine_code(file.content)) programs.push_back(workspace_ / file.path);
    }
    if (is_own_solver()) recipe_.main = config_.main.value_or("");
    if (const auto made = solver_compilation(build_.compilations(), programs, workspace_ / recipe_.main)) {
      recipe_.compile = made->call;
      if (recipe_.main.empty() && !made->main.empty())
        recipe_.main = fs::path(made->main).lexically_normal().lexically_proximate(workspace_);
    } else if (recipe_.main.empty()) {
      recipe_.main = main_script();
    }
    if (recipe_.main.empty() || !files_.add(FileRole::kSource, recipe_.main)) return;
    const auto is_older = [&](const fs::path& program) {
      return fs::last_write_time(program) < fs::last_write_time(workspace_ / recipe_.main);
    };
    if (recipe_.build.empty() && language_of(recipe_.main) != Language::kOther &&
        std::ranges::any_of(programs, is_older)) {
      recipe_.doubt = recipe_.main + " is newer than the program, and ahc.toml has no `build`";
    }
  }

  // The first source that the build or the command names, or that a wrapper does.
  std::string main_script() const {
    std::vector<fs::path> named = files_named_by(recipe_.command, workspace_);
    for (const fs::path& file : files_named_by(recipe_.build, workspace_)) named.push_back(file);
    for (const StoredFile& file : files_.files()) {
      if (file.role == FileRole::kModule) named.emplace_back(file.path);
    }
    std::erase_if(named, [](const fs::path& file) {
      return !is_source_code(file) || is_build_description(file) || file.extension() == ".sh" ||
             file.stem() == "__init__";
    });
    std::ranges::stable_partition(named, [&](const fs::path& file) {
      return file.stem() == "__main__" || mentions(recipe_.command, file.stem().native());
    });
    return named.empty() ? "" : named.front();
  }

  const SnapshotRequest& request_;
  const ProblemConfig& config_;
  fs::path workspace_;
  SolverSpec spec_;
  Recipe recipe_;
  SolverBuild build_;
  FileCollector files_;
};

}  // namespace

FrozenSolver take_snapshot(const SnapshotRequest& request) { return SnapshotTaker(request).take(); }

bool mentions_setting(const FrozenSolver& solver, const std::string& name) {
  return std::ranges::any_of(solver.snapshot->files(), [&](const StoredFile& file) {
    return file.is_used_by_solver() && file.content.find(name) != std::string::npos;
  });
}

}  // namespace ahc
