#include "snapshot/freezing.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/settings.hpp"
#include "snapshot/solver_job.hpp"
#include "snapshot/sources.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

struct PathWord {
  ShellWord word;
  fs::path path;  // absolute, or relative to the workspace
};

// The words that may name a file which the command reads. Follows `cd`, as in `cd rust && ./solver`.
std::vector<PathWord> path_words(const std::string& command) {
  std::vector<PathWord> found;
  fs::path current;
  bool follows_cd = false;
  for (const ShellWord& word : split_shell_line(command).words) {
    if (std::exchange(follows_cd, word.is_program && word.text == "cd")) {
      if (!word.is_literal) break;
      current /= word.text;
    } else if (word.may_name_a_file()) {
      found.push_back({word, (current / word.text).lexically_normal()});
    }
  }
  return found;
}

class FileFreezer {
 public:
  explicit FileFreezer(fs::path workspace) : workspace_(std::move(workspace)) {}

  void add(const fs::path& path) {
    if (!seen_.insert(path).second) return;
    bytes_ += fs::file_size(workspace_ / path);
    if (bytes_ > kMostFrozenBytes) {
      throw InputError({path.native()},
                       fmt::format("the solver's files pass the limit of {} MiB", kMostFrozenBytes / kMebibyte));
    }
    files_.push_back(read_stored_file(workspace_ / path, FileRole::kFrozen, path, kMostFrozenBytes));
  }

  void add_listed(const fs::path& path) {
    if (!fs::exists(workspace_ / path))
      throw InputError({path.native()}, "ahc.toml lists it under freeze, but it is missing");
    if (!fs::is_directory(workspace_ / path)) {
      add(path.lexically_normal());
      return;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(workspace_ / path)) {
      if (entry.is_regular_file()) add((path / entry.path().lexically_relative(workspace_ / path)).lexically_normal());
    }
  }

  std::vector<StoredFile> take() { return std::move(files_); }

 private:
  fs::path workspace_;
  std::set<fs::path> seen_;
  std::vector<StoredFile> files_;
  std::size_t bytes_ = 0;
};

// Only a simple command is refused: a longer one may make its program before it runs it.
std::optional<fs::path> program_of(const std::string& command, const fs::path& workspace) {
  const ShellLine line = split_shell_line(command);
  const auto word = std::find_if(line.words.begin(), line.words.end(), [](const ShellWord& w) { return w.is_program; });
  if (word == line.words.end()) throw InputError("the solver's command " + quote(command) + " names no program");
  if (word->is_looked_up_on_path()) {
    if (const auto found = find_on_path(word->text)) return *found;
    if (!line.is_simple || capture({{"/bin/sh", "-c", "command -v -- \"$0\"", word->text}}).status == 0) return {};
    const bool is_here = fs::is_regular_file(workspace / word->text);
    throw InputError({word->text}, "no such program on PATH" + (is_here ? "; did you mean ./" + word->text + "?" : ""));
  }
  fs::path file = (workspace / word->text).lexically_normal();
  if (access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file)) return file;
  if (!line.is_simple) return {};
  throw InputError({word->text}, fs::exists(file) ? "this is not an executable file"
                                                  : "no such program in the workspace " + workspace.native());
}

}  // namespace

FrozenSolver freeze(SolverSpec spec, const fs::path& workspace, const std::vector<std::string>& listed) {
  if (const auto program = program_of(spec.command, workspace)) {
    spec.program = *program;
    spec.program_hash = content_hash(read_file(*program, kMostFrozenBytes).content);
  }
  FileFreezer freezer(workspace);
  for (const PathWord& named : path_words(spec.command)) {
    std::error_code not_a_path;
    if (!fs::is_regular_file(workspace / named.path, not_a_path)) continue;
    if (spec.is_built_in || !is_system_file(workspace / named.path, workspace)) freezer.add(named.path);
  }
  for (const std::string& path : listed) freezer.add_listed(path);
  spec.runs_in_frozen_folder = !listed.empty();
  FrozenSolver solver{std::move(spec), std::make_shared<std::vector<StoredFile>>(freezer.take())};
  // A Solver on the library reads both, and few other programs do.
  solver.spec.keeps_own_margin = mentions_setting(solver, setting::kWork) && mentions_setting(solver, setting::kList);
  return solver;
}

bool mentions_setting(const FrozenSolver& solver, const std::string& name) {
  return std::ranges::any_of(*solver.files, [&](const StoredFile& file) {
    return file.role == FileRole::kFrozen && file.content.find(name) != std::string::npos;
  });
}

fs::path FrozenFolder::place_of(const fs::path& path) const {
  return folder_ / (workspace_ / path).lexically_normal().relative_path();
}

void FrozenFolder::write(const FrozenSolver& solver) const {
  for (const StoredFile& file : *solver.files) {
    if (file.role == FileRole::kFrozen) write_stored_file(file, place_of(file.path));
  }
}

void FrozenFolder::lay_out(const FrozenSolver& solver) const {
  write(solver);
  if (solver.spec.is_built_in) return;
  std::set<fs::path> folders;
  if (solver.spec.runs_in_frozen_folder) folders.insert(workspace_);
  for (const StoredFile& file : *solver.files) {
    if (file.role != FileRole::kFrozen) continue;
    fs::path folder = (workspace_ / file.path).lexically_normal().parent_path();
    while (folders.insert(folder).second && is_inside(folder.parent_path(), workspace_)) folder = folder.parent_path();
  }
  for (const fs::path& folder : folders) fs::create_directories(place_of(folder));
  for (const fs::path& folder : folders) {
    std::error_code gone_or_frozen;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, gone_or_frozen)) {
      // Python would take a cached module for the frozen one's, if their times and sizes happened to match.
      if (entry.path().filename() != "__pycache__") fs::create_symlink(entry, place_of(entry), gone_or_frozen);
    }
  }
}

std::string FrozenFolder::command_line(const FrozenSolver& solver) const {
  const std::string& command = solver.spec.command;
  std::string line;
  std::size_t copied = 0;
  for (const PathWord& named : path_words(command)) {
    const auto is_it = [&](const StoredFile& file) {
      return file.role == FileRole::kFrozen && file.path == named.path;
    };
    if (std::none_of(solver.files->begin(), solver.files->end(), is_it)) continue;
    line += command.substr(copied, named.word.begin - copied) + shell_quote(place_of(named.path).native());
    copied = named.word.end;
  }
  return line + command.substr(copied);
}

Job FrozenFolder::job(const FrozenSolver& solver, const Conditions& conditions, const Problem& problem) const {
  const fs::path folder = solver.spec.runs_in_frozen_folder ? place_of(workspace_) : workspace_;
  return solver_job(command_line(solver), folder, solver.spec, conditions, problem);
}

}  // namespace ahc
