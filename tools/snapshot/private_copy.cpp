#include "snapshot/private_copy.hpp"

#include <boost/range/join.hpp>
#include <chrono>

#include "config/config.hpp"
#include "snapshot/survey.hpp"
#include "support/lists.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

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

// What an old solver writes through a link would replace the user's file. `room` is in bytes.
bool copy_or_link(const Entry& entry, const fs::path& original, const fs::path& place, std::uintmax_t& room) {
  std::error_code failed;
  const bool is_data_file = entry.kind == FileKind::kData && entry.type == Entry::Type::kFile;
  const std::uintmax_t size = is_data_file ? fs::file_size(original, failed) : UINTMAX_MAX;
  if (size > room) return link_to(original, place);
  if (fs::is_symlink(place, failed) || fs::exists(place, failed)) return false;
  fs::create_directories(place.parent_path(), failed);
  room -= size;
  return fs::copy_file(original, place, failed);
}

void link_within(const FileTree& tree, const fs::path& path, const fs::path& target) {
  link_to(tree.place_of(target).lexically_relative(tree.place_of(path).parent_path()), tree.place_of(path));
}

// Links the entries of each folder from that of `path` up to `top`, where their places are free.
void link_around(const FileTree& tree, fs::path path, const fs::path& top) {
  while (path != top && is_inside(path = path.parent_path(), top)) {
    for (const auto& [name, is_regular] : list_folder(path)) {
      if (!is_regular || !is_numbered(name)) link_to(path / name, tree.place_of(path / name));
    }
  }
}

// A shell exits at this, and other languages cannot parse it. If the file were absent, an optional import would go on.
constexpr const char* kStandIn = "echo 'This file was not saved with the run, and it has changed since' >&2; exit 1\n";

std::vector<Entry> todays_files(const fs::path& workspace, const Recipe& recipe) {
  std::vector<Entry> entries = survey(workspace);
  for (Entry& entry : entries) {
    if (entry.type == Entry::Type::kFile && std::ranges::count(recipe.more_code, entry.path) > 0)
      entry.mark_as_code(workspace);
  }
  add_neighbours(workspace, "..", entries);
  return entries;
}

// A package manager links the workspace's own packages into node_modules. Those links must stay within the copy.
void link_packages(const FileTree& tree, const fs::path& folder, bool are_hidden = false) {
  for (std::error_code dangling; const auto& [name, is_regular] : list_folder(folder)) {
    const fs::path target = fs::weakly_canonical(folder / name, dangling);
    if (name.starts_with('@') && !fs::is_symlink(folder / name)) {
      link_packages(tree, folder / name, are_hidden);
    } else if (is_inside(target, tree.workspace) && !is_in_environment(target, tree.workspace)) {
      link_within(tree, folder / name, target);
    } else if (are_hidden && !fs::exists(tree.place_of(folder / name), dangling)) {
      write_file(tree.place_of(folder / name), kStandIn);
    } else {
      link_to(folder / name, tree.place_of(folder / name));
    }
  }
}

constexpr const char* kPythonStandIns = "changed-packages";

// Python finds the stand-in before the package, by whatever path its environment is reached. Node finds what a package
// requires from that package's real place, so there all of them get one. Returns those that have changed.
std::vector<std::string> hide_changed_packages(const FileTree& tree, const Recipe& recipe,
                                               const std::vector<Entry>& packages) {
  std::vector<std::string> changed;
  for (const Entry& package : packages) {
    if (!has_changed_since(package, recipe)) continue;
    changed.push_back(package.path);
    const fs::path folder = (tree.workspace / package.path).parent_path();
    if (folder.filename() == "node_modules") {
      link_packages(tree, folder, /*are_hidden=*/true);
    } else {
      const std::string module(package.name().substr(0, package.name().find('.')));
      write_file(tree.folder / kPythonStandIns / (module + ".py"), kStandIn);
    }
  }
  return changed;
}

// An older release did not record what it left out.
bool may_be_linked(const Entry& entry, const Recipe& recipe) {
  const bool is_always_linked = entry.kind == FileKind::kData && (!entry.is_listed() || recipe.code_hash.empty());
  return is_always_linked || recipe.left_out.contains(entry.key());
}

bool has_all_left_out(const Recipe& recipe, const std::vector<Entry>& entries, const std::vector<Entry>& packages) {
  std::set<std::string> lost = recipe.left_out;
  for (const Entry& entry : boost::join(entries, packages)) {
    lost.erase(entry.key());
    lost.erase(entry.key_of_path());
  }
  return lost.empty();
}

// `pip install -e` puts a folder of the workspace on a virtual environment's path. PYTHONPATH comes before that.
std::string python_path_of(const FileTree& tree) {
  std::string folders = fs::exists(tree.folder / kPythonStandIns) ? ':' + (tree.folder / kPythonStandIns).native() : "";
  for (const auto& [environment, is_regular] : list_folder(tree.workspace)) {
    if (is_regular || !is_environment(tree.workspace / environment)) continue;
    for (const FolderEntry& python : list_folder(tree.workspace / environment / "lib")) {
      const fs::path packages = tree.workspace / environment / "lib" / python.name / "site-packages";
      for (const FolderEntry& file : list_folder(packages)) {
        if (!file.name.ends_with(".pth")) continue;
        for (const fs::path line : split_at(content_if_readable(packages / file.name).value_or(""), '\n')) {
          if (is_inside(line, tree.workspace)) folders += ':' + tree.place_of(line).native();
        }
      }
    }
  }
  return folders;
}

}  // namespace

std::vector<const StoredFile*> saved_data_files(const Snapshot& snapshot) {
  return filtered(mapped(snapshot.files(), [](const StoredFile& file) { return &file; }), [](const StoredFile* file) {
    return file->role == FileRole::kSource && file->path != kConfigFile &&
           kind_by_name(fs::path(file->path).filename().native()) == FileKind::kData;
  });
}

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

Unsaved lay_out_copy(const Snapshot& snapshot, const FileTree& tree, bool links_all) {
  const Recipe& recipe = snapshot.recipe();
  tree.write(snapshot.files(), [&](const StoredFile& file) { return !is_in_environment(file.path, tree.workspace); });
  Unsaved unsaved;
  std::vector<std::string> todays;
  std::uintmax_t room = 256 * kMebibyte;
  const std::vector<Entry> entries = todays_files(tree.workspace, recipe);
  const std::vector<Entry> packages =
      links_all ? std::vector<Entry>() : installed_packages(tree.workspace, recipe, entries);
  std::vector<std::string> absent = hide_changed_packages(tree, recipe, packages);
  for (std::error_code failed; const Entry& entry : entries) {
    const fs::path original = (tree.workspace / entry.path).lexically_normal();
    const fs::path place = tree.folder.native() + original.native();
    if (entry.type == Entry::Type::kFolder) {
      fs::create_directories(place, failed);
    } else if (entry.name() == "node_modules" && entry.type == Entry::Type::kWhole) {
      link_packages(tree, original);
      todays.push_back(entry.path);
    } else if (!links_all && !may_be_linked(entry, recipe)) {
      if (!is_code(entry.kind) || fs::exists(place, failed)) continue;
      absent.push_back(entry.path);
      if (recipe.left_out.contains(entry.key_of_path())) write_file(place, kStandIn);
    } else if (entry.type == Entry::Type::kLink) {
      link_within(tree, entry.path, fs::weakly_canonical(original, failed));
    } else if (copy_or_link(entry, original, place, room)) {
      todays.push_back(entry.path);
      if (is_code(entry.kind)) unsaved.linked_code[original] = entry.stamp;
    }
  }
  if (links_all) link_around(tree, tree.workspace, "/");
  unsaved.has_lost_files = !has_all_left_out(recipe, entries, packages);
  if (!todays.empty()) unsaved.sentences = " Not saved, so today's: " + short_list_of(todays) + ".";
  // A program that we built loads no sources.
  if (recipe.built_program.empty() && !absent.empty())
    unsaved.sentences += " Code that was not saved is absent: " + short_list_of(absent) + ".";
  return unsaved;
}

void lay_out_program(const StoredFile& program, const FileTree& tree) {
  write_stored_file(program, tree.place_of(program.path));
  link_around(tree, (tree.workspace / program.path).lexically_normal(), tree.workspace);
}

// A folder that is a word of its own is taken for a place to write to. Cargo in a wrapper must not compile old sources
// into a folder that it shares with today's, and git must not lead a wrapper back to the real workspace.
Command command_in_copy(const FrozenSolver& solver, const FileTree& tree, const fs::path& on_host) {
  const FileTree to{tree.workspace, on_host.empty() ? tree.folder : on_host};
  const auto move = [&](const fs::path& path, bool is_value) {
    std::error_code no_path;
    const fs::path real = fs::exists(tree.place_of(path), no_path) ? path : fs::weakly_canonical(path, no_path);
    const fs::file_status status = fs::status(tree.place_of(real), no_path);
    const bool is_above = is_inside(tree.workspace.parent_path(), (real / "").parent_path());
    return fs::is_regular_file(status) || (fs::is_directory(status) && is_value && !is_above) ? to.place_of(real)
                                                                                              : path;
  };
  Command command{words_to_run(with_paths_moved(solver.command(), move)),
                  to.place_of("."),
                  {{"CARGO_TARGET_DIR", "target"}, {"GIT_CEILING_DIRECTORIES", to.folder}}};
  for (const std::string& variable : environment_with({})) {
    const std::string name = variable.substr(0, variable.find('='));
    if ((!name.ends_with("PATH") && !name.ends_with("LIB") && name != "PWD") || (name == "PATH" && !on_host.empty()))
      continue;
    const std::string word = shell_quote(variable);
    const std::string moved = with_paths_moved(word, move);
    if (moved != word) command.environment[name] = split_shell_line(moved).words.front().text.substr(name.size() + 1);
  }
  if (const std::string folders = on_host.empty() ? python_path_of(tree) : ""; !folders.empty()) {
    const char* const inherited = std::getenv("PYTHONPATH");
    std::string& path =
        command.environment.try_emplace("PYTHONPATH", inherited != nullptr ? inherited : "").first->second;
    path += folders.substr(path.empty() ? 1 : 0);
  }
  return command;
}

}  // namespace ahc
