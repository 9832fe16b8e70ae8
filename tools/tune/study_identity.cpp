// What makes two studies the same. Stored studies hold these texts and hashes, and are named after them, so their form
// must never change.
#include <re2/re2.h>

#include <unordered_set>

#include "snapshot/private_copy.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/shell.hpp"
#include "support/solver_command.hpp"
#include "tune/study.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

constexpr const char* kModulesAspect = "solver's modules";  // version 1 studies lack it

class MentionedNames {
 public:
  // Each name is noted whole, as main.py, and in its parts, as in `import lib.beam`.
  void read(const std::string& text) {
    static const RE2 kWhole(R"(([\w.\-+\x80-\xff]+))", RE2::Latin1);
    static const RE2 kPart(R"(([\w\x80-\xff]+))", RE2::Latin1);
    for (const RE2* pattern : {&kWhole, &kPart}) {
      re2::StringPiece rest(text);
      for (std::string name; RE2::FindAndConsume(&rest, *pattern, &name);) names_.insert(name);
    }
  }

  bool has(const fs::path& file) const {
    // Not Runtime::may_import(), which differs from this list and may grow.
    static const std::set<std::string> kImportedByStem{".py", ".pyc", ".pyx", ".class", ".so", ".dylib", ".dll",
                                                       ".js", ".mjs", ".cjs", ".ts",    ".rb", ".pm",    ".lua"};
    const std::string name = file.filename();
    const std::string stem = name.substr(0, name.find_first_of(".$"));
    // These load a module by a name that the code computes.
    const bool may_load_any =
        names_.contains("importlib") || names_.contains("__import__") || names_.contains("forName");
    return names_.contains(name) ||
           (kImportedByStem.contains(file.extension()) &&
            (may_load_any || names_.contains(stem.starts_with("__") ? file.parent_path().filename().native() : stem)));
  }

 private:
  std::unordered_set<std::string> names_;
};

bool has_name_of_code(const StoredFile& file) { return is_code(kind_by_name(fs::path(file.path).filename().native())); }

bool is_one_executable(const FrozenSolver& solver) {
  const std::vector<StoredFile>& files = solver.snapshot->files();
  const auto is_script = [](const StoredFile& file) {
    return file.role == FileRole::kFrozen && has_name_of_code(file);
  };
  const std::vector<ShellWord> programs = programs_in(solver.command());
  const auto is_started = [&](const StoredFile& file) {
    return file.is_used_by_solver() && is_machine_code(file.content) &&
           fs::path(file.path).filename() == fs::path(programs.front().text).filename();
  };
  return programs.size() == 1 && std::ranges::any_of(files, is_started) && std::ranges::none_of(files, is_script);
}

// The saved code that the frozen files mention, and so on. An unrelated script may change during a study.
std::vector<const StoredFile*> mentioned_modules(const FrozenSolver& solver) {
  std::vector<const StoredFile*> reached;
  std::vector<const StoredFile*> others;
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == FileRole::kFrozen) {
      reached.push_back(&file);
    } else if (file.role != FileRole::kLibrary && file.role != FileRole::kLink &&
               (has_name_of_code(file) || (file.is_executable() && file.role != FileRole::kSource))) {
      others.push_back(&file);
    }
  }
  const auto frozen_count = std::ssize(reached);
  std::ranges::sort(others, {},
                    [](const StoredFile* file) { return std::pair(std::ranges::count(file->path, '/'), file->path); });
  MentionedNames names;
  names.read(solver.command());
  std::size_t seen = 0;
  do {
    for (; seen < reached.size(); ++seen) {
      const StoredFile& file = *reached[seen];
      if (!is_machine_code(file.content) && (file.is_text() || has_name_of_code(file))) names.read(file.content);
    }
    const auto found =
        std::ranges::stable_partition(others, [&](const StoredFile* file) { return !names.has(file->path); });
    reached.insert(reached.end(), found.begin(), found.end());
    others.erase(found.begin(), found.end());
  } while (seen < reached.size());
  return {reached.begin() + frozen_count, reached.end()};
}

std::string hashes_in_role(const FrozenSolver& solver, FileRole role) {
  std::string hashes;
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == role) hashes += content_hash(file.content);
  }
  return hashes;
}

// A built-in solver stays the same when its build folder moves. Cargo's product counts as a module of Cargo.
std::string solver_fingerprint(const FrozenSolver& solver, const fs::path& workspace) {
  const SolverSpec& spec = solver.spec;
  const bool starts_cargo = spec.command != solver.command() && !spec.program.empty();
  const std::string program =
      starts_cargo ? hash_of_file(program_of(spec.command, workspace).value_or("")) : spec.program_hash;
  return content_hash((spec.is_built_in ? "" : spec.command) + program + hashes_in_role(solver, FileRole::kFrozen));
}

std::string modules_fingerprint(const FrozenSolver& solver) {
  std::string hashes;
  if (is_one_executable(solver)) {
    hashes = hashes_in_role(solver, FileRole::kModule);
  } else {
    for (const StoredFile* file : mentioned_modules(solver)) hashes += content_hash(file->content);
  }
  return hashes.empty() ? "" : content_hash(hashes);
}

}  // namespace

KeyValues describe_entrant(const Entrant& defaults, const ChosenProblem& problem, const fs::path& workspace) {
  const ProblemKey& key = problem.key;
  std::string limits = json_line(solver_environment(defaults.solver.spec, defaults.conditions, *problem.rules));
  if (const double allowance = defaults.conditions.limits.allowance; allowance > 0)
    limits += fmt::format(" with an allowance of {}", allowance);
  if (const double speed = defaults.conditions.limits.speed; speed != 1) limits += fmt::format(" at speed {}", speed);
  KeyValues aspects{
      {"problem", fmt::format("{} {} {}", key.name, kObjectiveNames[problem.rules->objective()], key.tools)},
      {"solver", solver_fingerprint(defaults.solver, workspace)},
      {"limits or parameters", limits}};
  if (const std::string modules = modules_fingerprint(defaults.solver); !modules.empty())
    aspects[kModulesAspect] = modules;
  return aspects;
}

std::vector<std::string> mentioned_data(const FrozenSolver& solver) {
  if (solver.spec.runs_in_private_copy) return {};
  std::vector<std::string> paths;
  for (const StoredFile* data : saved_data_files(*solver.snapshot)) {
    const auto names_it = [name = fs::path(data->path).filename().native()](const StoredFile& file) {
      return file.is_used_by_solver() && file.content.find(name) != std::string::npos;
    };
    if (std::ranges::any_of(solver.snapshot->files(), names_it)) paths.push_back(data->path);
  }
  return paths;
}

std::string usual_study_name(const std::string& stem, KeyValues description, const fs::path& studies) {
  constexpr std::size_t kHashDigits = 8;
  const auto name = [&] { return stem + "-" + content_hash(json_line(description)).substr(0, kHashDigits); };
  const std::string usual = name();
  description.erase(kModulesAspect);
  return fs::exists(studies / (name() + ".db")) ? name() : usual;
}

}  // namespace ahc
