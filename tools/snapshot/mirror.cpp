#include "snapshot/mirror.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>
#include <chrono>
#include <cstdlib>
#include <map>
#include <set>

#include "snapshot/command_words.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/mirror_links.hpp"
#include "snapshot/solver_job.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// A wrapper that builds finds its program older than the sources: the snapshot cannot tell if it was up to date.
fs::file_time_type time_of_copy(const StoredFile& file) { return long_ago() + std::chrono::hours(file.is_text()); }

std::string command_line(const FrozenSolver& solver, const FileTree& tree) {
  std::map<fs::path, fs::path> links;
  std::set<fs::path> copies;
  const FileTree real{tree.workspace};
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == FileRole::kLink) links[real.place_of(file.path)] = real.place_of(file.content);
    if (file.is_used_by_solver()) copies.insert(real.place_of(file.path));
  }
  const auto target_of = [&](const fs::path& link) { return links.contains(link) ? links.at(link) : fs::path(); };
  std::vector<Replacement> replacements;
  for (const PlacedWord& word : placed_words(solver.command())) {
    if (word.may_name_a_file() && copies.contains(follow_links(real.place_of(word.path()), target_of))) {
      replacements.push_back({word.begin, word.end, shell_quote(tree.place_of(word.path()).native())});
    }
  }
  return with_replacements(solver.command(), replacements);
}

// A search path of the shell's may lead into the workspace.
KeyValues search_paths_in(const FileTree& tree) {
  KeyValues variables;
  for (const char* name : {"PYTHONPATH", "CLASSPATH", "NODE_PATH"}) {
    const char* const value = std::getenv(name);
    if (value == nullptr) continue;
    std::vector<std::string> folders;
    for (std::string& folder :
         boost::split(folders, std::string(value), [](char character) { return character == ':'; })) {
      if (is_inside(folder, tree.workspace)) folder = tree.place_of(folder);
    }
    variables[name] = boost::join(folders, ":");
  }
  return variables;
}

}  // namespace

void write_copies(const Snapshot& snapshot, const FileTree& tree) {
  for (const StoredFile& file : snapshot.files()) {
    if (!file.is_runnable()) continue;
    tree.write(file);
    fs::last_write_time(tree.place_of(file.path), time_of_copy(file));
  }
  for (const StoredFile& file : snapshot.files()) {
    if (file.role == FileRole::kLink) tree.write(file);
  }
}

Job job_from_copies(const FrozenSolver& solver, const FileTree& tree, bool is_in_tree, const Conditions& conditions,
                    const Problem& problem) {
  const fs::path folder = is_in_tree ? tree.place_of(tree.workspace) : tree.workspace;
  Job job = solver_job(command_line(solver, tree), folder, solver.spec, conditions, problem);
  if (solver.spec.runs_in_frozen_folder) job.solver.environment.merge(search_paths_in(tree));
  if (is_in_tree && calls_cargo(solver)) job.solver.environment["CARGO_TARGET_DIR"] = "target";
  return job;
}

void lay_out_mirror(const FrozenSolver& solver, const FileTree& tree) {
  write_copies(*solver.snapshot, tree);
  if (!solver.spec.is_built_in) add_mirror_links(solver, tree);
}

Mirror::Mirror(const FrozenSolver& solver, FileTree tree) : snapshot_(solver.snapshot), tree_(std::move(tree)) {
  fs::create_directories(tree_.folder);
  lay_out_mirror(solver, tree_);
  for (const StoredFile& file : snapshot_->files()) {
    if (file.is_runnable()) copies_[tree_.place_of(file.path)] = &file;
  }
}

Mirror::~Mirror() {
  try {
    hand_back_files();
  } catch (const std::exception& error) {
    warn(std::string("cannot keep a file that the solver wrote: ") + error.what());
  }
}

std::vector<fs::path> Mirror::files_in_tree() {
  std::vector<fs::path> files;
  folder_times_.clear();
  std::error_code raced;
  for (std::vector<fs::path> folders{tree_.folder}; !folders.empty();) {
    const fs::path folder = folders.back();
    folders.pop_back();
    folder_times_[folder] = fs::last_write_time(folder, raced);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, raced)) {
      if (entry.is_symlink(raced)) continue;
      if (entry.is_regular_file(raced)) {
        files.push_back(entry);
      } else if (entry.is_directory(raced) && entry.path().filename() != "__pycache__" && !is_cargo_target(entry)) {
        folders.push_back(entry);
      }
    }
  }
  return files;
}

// A hard link leaves the file where a running case has it. Should that case remove it, the link goes too.
void Mirror::publish_new_files() {
  const std::scoped_lock lock(mutex_);
  std::error_code left_for_the_end;
  const auto is_unchanged = [&](const auto& folder) {
    return fs::last_write_time(folder.first, left_for_the_end) == folder.second;
  };
  if (!folder_times_.empty() && std::ranges::all_of(folder_times_, is_unchanged)) return;
  // What the solver removed is withdrawn, unless the user has put another file in its place.
  std::erase_if(published_, [&](const auto& entry) {
    const auto& [place, inode] = entry;
    if (fs::exists(place, left_for_the_end)) return false;
    if (inode_of(tree_.origin_of(place)) == inode) fs::remove(tree_.origin_of(place), left_for_the_end);
    return true;
  });
  for (const fs::path& place : files_in_tree()) {
    if (copies_.contains(place) || published_.contains(place) || may_be_built(place)) continue;
    fs::create_directories(tree_.origin_of(place).parent_path(), left_for_the_end);
    fs::create_hard_link(place, tree_.origin_of(place), left_for_the_end);
    if (!left_for_the_end) published_[place] = inode_of(place);
  }
}

// Nothing that old code built may pass for today's program, and no edit of the user's is overwritten.
void Mirror::hand_back_files() {
  folder_times_.clear();
  if (!published_.empty()) publish_new_files();
  const auto is_as_saved = [&](const StoredFile* file) {
    return content_if_readable(tree_.workspace / file->path) == file->content;
  };
  std::vector<fs::path> written = files_in_tree();
  std::erase_if(written, [&](const fs::path& place) {
    const auto copy = copies_.find(place);
    const fs::path origin = tree_.origin_of(place);
    if (copy == copies_.end()) return is_same_file(place, origin) || (is_source_code(origin) && fs::exists(origin));
    return fs::last_write_time(place) == time_of_copy(*copy->second) || !is_as_saved(copy->second);
  });
  const auto is_todays = [&](const auto& copy) { return !is_source_code(copy.first) || is_as_saved(copy.second); };
  if (!written.empty() && !std::ranges::all_of(copies_, is_todays)) std::erase_if(written, may_be_built);
  for (const fs::path& place : written) {
    fs::create_directories(tree_.origin_of(place).parent_path());
    fs::copy_file(place, tree_.origin_of(place), fs::copy_options::overwrite_existing);
  }
}

}  // namespace ahc
