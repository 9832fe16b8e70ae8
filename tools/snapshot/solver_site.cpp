#include "snapshot/solver_site.hpp"

#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {

SolverSite::SolverSite(FrozenSolver solver, fs::path workspace, Use use)
    : solver_(std::move(solver)),
      workspace_(std::move(workspace)),
      start_{{words_to_run(solver_.command()), workspace_}} {
  const SolverSpec& spec = solver_.spec;
  const Recipe& recipe = solver_.snapshot->recipe();
  if (use == Use::kOneCase && !spec.runs_in_private_copy) return;
  if (!spec.is_built_in && spec.runs_in_private_copy) {
    move_to_private_copy("The solver runs");
  } else if (!spec.is_built_in && !watch_saved_code()) {
    move_to_private_copy("The workspace's code has changed, so the remaining cases run");
  }
  for (const StoredFile& file : solver_.snapshot->files()) {
    if (start_.copy || !file.is_used_by_solver() || (!spec.is_built_in && file.path != recipe.built_program)) continue;
    start_.copy = std::make_shared<KeptFolder>(
        workspace_ / "results", [&](const fs::path& folder) { lay_out_program(file, {workspace_, folder}); });
    const ShellWord word = programs_in(solver_.command()).front();
    const fs::path copy = FileTree{workspace_, start_.copy->path()}.place_of(file.path);
    start_.command.words =
        words_to_run(with_replacements(solver_.command(), {{word.begin, word.end, shell_quote(copy.native())}}));
  }
}

// False if the workspace has other code already. Only a run with earlier results is worth hashing its packages again.
bool SolverSite::watch_saved_code() {
  const Recipe& recipe = solver_.snapshot->recipe();
  const std::vector<Entry> entries = survey(workspace_);
  const auto has_changed = [&](const Entry& package) { return has_changed_since(package, recipe); };
  return watch_.emplace(recipe, workspace_, entries).hash() == recipe.code_hash &&
         !(solver_.passed && std::ranges::any_of(installed_packages(workspace_, recipe, entries), has_changed));
}

SolverSite::Start SolverSite::start() const {
  const std::scoped_lock lock(mutex_);
  return rewrites_itself_ ? in_new_copy() : start_;
}

SolverSite::Start SolverSite::with_todays_files() {
  const std::scoped_lock lock(mutex_);
  if (!with_todays_files_) with_todays_files_ = in_new_copy(/*links_all=*/true);
  return *with_todays_files_;
}

// A wrapper may compile its program again, but what it compiles is saved.
bool SolverSite::confirm(const Start& used) {
  const std::scoped_lock lock(mutex_);
  if (!used.is_private) {
    const std::optional<std::string> changed = watch_ && !start_.is_private ? watch_->changed_file() : std::nullopt;
    if (changed) move_to_private_copy(*changed + " is new or has changed, so the remaining cases run");
    return !start_.is_private;
  }
  for (const auto& [path, stamp] : used.unsaved.linked_code) {
    if (change_stamp_of(path) == stamp) continue;
    if (used.copy == start_.copy) move_to_private_copy(path + " has changed, so the remaining cases run");
    return false;
  }
  const auto was_rewritten = [&](const StoredFile& file) {
    const auto holds_it = [&](const std::string& path) { return is_inside(file.path, path); };
    const bool is_script = file.is_used_by_solver() && (is_source_code(file.path) || file.content.starts_with("#!"));
    return (is_script || std::ranges::any_of(solver_.snapshot->recipe().more_code, holds_it)) &&
           file.role != FileRole::kLink && FileTree{workspace_, used.copy->path()}.has_changed(file);
  };
  if ((rewrites_itself_ && used.copy != start_.copy) || std::ranges::none_of(solver_.snapshot->files(), was_rewritten))
    return true;
  if (!std::exchange(rewrites_itself_, true)) say("The solver changes its own code, so each case gets a new copy.");
  return false;
}

SolverSite::Start SolverSite::in_new_copy(bool links_all) const {
  Start start{.command = {}, .is_private = true};
  start.copy = std::make_shared<KeptFolder>(workspace_ / "results", [&](const fs::path& folder) {
    start.unsaved = lay_out_copy(*solver_.snapshot, {workspace_, folder}, links_all);
  });
  start.command = command_in_copy(solver_, {workspace_, start.copy->path()});
  return start;
}

// An installed program is the solver itself if the command gives it no code to run.
void SolverSite::move_to_private_copy(const std::string& opening) {
  const std::string& program = solver_.spec.program;
  if (std::ranges::none_of(solver_.snapshot->files(), &StoredFile::is_used_by_solver) && fs::exists(program) &&
      !is_system_file(program, workspace_) && hash_of_file(program) != solver_.spec.program_hash)
    throw InputError({program}, "this program has changed. It was not saved with the run, because it is installed");
  start_ = in_new_copy();
  erase_status_line();
  say(opening + " in a private copy of the saved files, under results/copies." + start_.unsaved.sentences);
}

}  // namespace ahc
