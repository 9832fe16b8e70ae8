#include "snapshot/private_copy.hpp"

#include <algorithm>

#include "snapshot/survey.hpp"
#include "support/command_words.hpp"
#include "support/path_lists.hpp"

namespace ahc {
namespace {

// A wrapper that builds finds its program older than the sources: the snapshot cannot tell if it was up to date.
fs::file_time_type time_of_copy(const StoredFile& file) {
  using namespace std::chrono;
  return file_clock::from_sys(sys_seconds(sys_days(year(2001) / January / 1))) + hours(file.is_text());
}

// False if the place is taken.
bool link_to(const fs::path& target, const fs::path& place) {
  std::error_code failed;
  fs::create_symlink(target, place, failed);
  if (failed == std::errc::no_such_file_or_directory && fs::create_directories(place.parent_path(), failed))
    return link_to(target, place);
  return !failed;
}

void link_within(const FileTree& tree, const fs::path& path, const fs::path& target) {
  link_to(tree.place_of(target).lexically_relative(tree.place_of(path).parent_path()), tree.place_of(path));
}

// A word may hold several paths, as in CLASSPATH=a:b.
std::string relocated(const std::string& word, const FileTree& tree, const FileTree& to, bool moves_folders,
                      bool quotes) {
  std::string result;
  for (std::size_t begin = 0, end = 0; end < word.size(); begin = end + 1) {
    end = std::min(word.find_first_of(":=", begin), word.size());
    fs::path part = word.substr(begin, end - begin);
    std::error_code no_path;
    const fs::path real = fs::exists(tree.place_of(part), no_path) ? part : fs::weakly_canonical(part, no_path);
    const bool is_code_folder =
        (moves_folders || begin > 0) && !is_inside(tree.workspace.parent_path(), (real / "x").parent_path());
    if (part.is_absolute() &&
        (is_code_folder ? fs::exists(tree.place_of(real), no_path) : fs::is_regular_file(tree.place_of(real), no_path)))
      part = to.place_of(real);
    result += (quotes ? shell_quote(part.native()) : part.native()) + word.substr(end, 1);
  }
  return result;
}

}  // namespace

// An older release saved a file once for each of its roles.
void write_stored_file(const StoredFile& file, const fs::path& to) {
  std::error_code is_first;
  fs::remove(to, is_first);
  write_file(to, file.content);
  fs::permissions(to, file.mode);
}

// Links come last, so that nothing is written through one.
void FileTree::write(std::span<const StoredFile> files, const std::function<bool(const StoredFile&)>& is_wanted) const {
  fs::create_directories(place_of("."));
  for (const StoredFile& file : files) {
    if (file.role == FileRole::kLink || file.role == FileRole::kLibrary || !is_wanted(file)) continue;
    write_stored_file(file, place_of(file.path));
    fs::last_write_time(place_of(file.path), time_of_copy(file));
  }
  for (const StoredFile& file : files) {
    if (file.role == FileRole::kLink) link_within(*this, file.path, file.content);
  }
}

bool FileTree::has_changed(const StoredFile& written) const {
  std::error_code gone;
  const fs::path place = place_of(written.path);
  return fs::last_write_time(place, gone) != time_of_copy(written) && content_if_readable(place) != written.content;
}

// Data that would have been saved, and is not there, was made later.
std::string lay_out_copy(const Snapshot& snapshot, const FileTree& tree) {
  tree.write(snapshot.files(), [&](const StoredFile& file) { return !is_in_environment(file.path, tree.workspace); });
  std::vector<Entry> entries = survey(tree.workspace);
  for (const FolderEntry& beside : list_folder(tree.workspace.parent_path())) {
    const fs::path path = tree.workspace.parent_path() / beside.name;
    if (path != tree.workspace && (is_environment(path) || (!beside.name.starts_with('.') && !may_hold_code(path))))
      entries.push_back({"../" + beside.name, Entry::Type::kWhole, true});
  }
  std::vector<std::string> linked;
  std::vector<std::string> absent;
  for (std::error_code failed; const Entry& entry : entries) {
    const fs::path original = (tree.workspace / entry.path).lexically_normal();
    const fs::path place = tree.folder.native() + original.native();
    const bool is_left_out = !entry.is_saved_below(snapshot.recipe().data_limit);
    if (entry.type == Entry::Type::kFolder) {
      fs::create_directories(place, failed);
    } else if (entry.type == Entry::Type::kLink) {
      if (is_left_out) link_within(tree, entry.path, fs::weakly_canonical(original, failed));
    } else if (is_code(entry.kind)) {
      if (!fs::exists(place, failed)) absent.push_back(entry.path);
    } else if (entry.kind == FileKind::kData && is_left_out && link_to(original, place)) {
      linked.push_back(entry.path);
    }
  }
  return (linked.empty() ? "" : " Linked to today's files: " + short_list_of(linked) + ".") +
         (absent.empty() ? "" : " Not saved, and absent: " + short_list_of(absent) + ".");
}

void lay_out_program(const StoredFile& program, const FileTree& tree) {
  write_stored_file(program, tree.place_of(program.path));
  fs::path folder = (tree.workspace / program.path).lexically_normal();
  while (folder != tree.workspace && is_inside(folder = folder.parent_path(), tree.workspace)) {
    for (const auto& [name, is_regular] : list_folder(folder)) {
      if (!is_regular || !is_numbered(name)) link_to(folder / name, tree.place_of(folder / name));
    }
  }
}

// A folder after `cd` or an option holds code. One that stands alone is taken for a place to write to.
Command command_in_copy(const FrozenSolver& solver, const FileTree& tree, const fs::path& on_host) {
  const FileTree to{tree.workspace, on_host.empty() ? tree.folder : on_host};
  std::vector<Replacement> replacements;
  for (bool moves_folders = false; const ShellWord& word : split_shell_line(solver.command()).words) {
    if (word.is_literal && !word.is_written && relocated(word.text, tree, to, moves_folders, false) != word.text)
      replacements.push_back({word.begin, word.end, relocated(word.text, tree, to, moves_folders, true)});
    moves_folders = word.text == "cd" || word.text.starts_with('-');
  }
  // Cargo in a wrapper must not compile old sources into a folder that it shares with today's.
  Command command{words_to_run(with_replacements(solver.command(), replacements)),
                  to.place_of("."),
                  {{"CARGO_TARGET_DIR", "target"}}};
  for (const std::string& variable : environment_with({})) {
    const std::string name = variable.substr(0, variable.find('='));
    if ((!name.ends_with("PATH") && !name.ends_with("LIB") && name != "PWD") || (name == "PATH" && !on_host.empty()))
      continue;
    const std::string moved = relocated(variable, tree, to, true, false);
    if (moved != variable) command.environment[name] = moved.substr(name.size() + 1);
  }
  return command;
}

}  // namespace ahc
