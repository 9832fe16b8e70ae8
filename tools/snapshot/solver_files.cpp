#include "snapshot/solver_files.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "snapshot/command_words.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/workspace_files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

bool is_in_environment(const fs::path& file) {
  return file.parent_path().filename() == "bin" && is_environment(file.parent_path().parent_path());
}

// The files that the contest's commands name, and the folders that hold them. A folder of the solver's is none.
struct ToolPlaces {
  ToolPlaces(const ContestTools& tools, const FileCollector& solver) {
    for (const auto& command : {tools.generator, tools.scorer, tools.tester, tools.visualizer, tools.feature_script}) {
      for (const fs::path& file : files_named_by(command.value_or(""), solver.workspace())) {
        files.insert(file);
        const auto is_beside = [&](const StoredFile& own) {
          return own.is_used_by_solver() && is_inside(own.path, *file.begin());
        };
        if (std::ranges::none_of(solver.files(), is_beside)) tops.insert(*file.begin());
      }
    }
  }

  std::set<fs::path> files;
  std::set<fs::path> tops;
};

// Follows names: a file is reached if the command, or a file that was reached, has its name in it.
class ModuleFinder {
 public:
  ModuleFinder(FileCollector& files, const std::string& command) : files_(files) { read(command); }

  void add_reached(const std::vector<ListedFile>& candidates) {
    for (std::size_t seen = 0; seen == 0 || seen < files_.files().size();) {
      for (; seen < files_.files().size(); ++seen) {
        const StoredFile& file = files_.files()[seen];
        if (file.is_used_by_solver() && !is_machine_code(file.content) && (file.is_text() || is_code(file.path)))
          read(file.content);
      }
      for (const ListedFile& file : candidates) {
        if (is_named(file.path) && (is_code(file.path) || is_program(files_.workspace() / file.path))) {
          add_frozen_files(files_, FileRole::kModule, {file.path});
        }
      }
      if (files_.files().empty()) return;
    }
  }

 private:
  // Each name is noted whole, as main.py, and in its parts, as in `import lib.beam`.
  void read(const std::string& text) {
    static const RE2 kWhole(R"(([\w.\-+\x80-\xff]+))", RE2::Latin1);
    static const RE2 kPart(R"(([\w\x80-\xff]+))", RE2::Latin1);
    for (const RE2* pattern : {&kWhole, &kPart}) {
      re2::StringPiece rest(text);
      for (std::string name; RE2::FindAndConsume(&rest, *pattern, &name);) names_.insert(name);
    }
  }

  bool is_named(const fs::path& file) const {
    const std::string name = file.filename();
    if (names_.contains(name)) return true;
    if (!is_imported_by_stem(file)) return false;
    const std::string stem = name.substr(0, name.find_first_of(".$"));
    return names_.contains(stem.starts_with("__") ? file.parent_path().filename().native() : stem);
  }

  FileCollector& files_;
  std::unordered_set<std::string> names_;
};

// Returns those that the limit leaves out.
std::vector<std::string> add_nearby_code(FileCollector& files, const std::vector<ListedFile>& candidates,
                                         const ToolPlaces& tools) {
  constexpr std::size_t kMostNearbyBytes = 64 * kMebibyte;
  std::vector<std::pair<std::uintmax_t, fs::path>> by_size;
  for (const ListedFile& file : candidates) {
    if (file.is_in_cargo_target || tools.tops.contains(*file.path.begin())) continue;
    const fs::path real = files.workspace() / file.path;
    std::error_code no_file;
    if (file.is_link && fs::is_directory(real, no_file)) files.add_links_to(file.path);
    if (!is_code(file.path) && (file.folder_size > kCrowd || !is_program(real))) continue;
    const std::uintmax_t size = fs::file_size(real, no_file);
    if (!no_file && !is_system_file(real, files.workspace()) && !files.has(FileRole::kFrozen, file.path))
      by_size.emplace_back(size, file.path);
  }
  std::ranges::sort(by_size);
  std::vector<std::string> left_out;
  for (std::size_t bytes = 0; const auto& [size, path] : by_size) {
    bytes += size;
    if (bytes <= kMostNearbyBytes) {
      files.add(FileRole::kNearby, path);
    } else {
      left_out.push_back(path);
    }
  }
  if (!left_out.empty()) {
    warn(
        fmt::format("{} and larger programs are not saved with the run. The solver's command does not name them, and "
                    "such files total more than {} MiB",
                    left_out.front(), kMostNearbyBytes / kMebibyte));
  }
  return left_out;
}

}  // namespace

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
  if (is_executable(file)) return file;
  if (!line.is_simple) return {};
  throw InputError({word->text}, fs::exists(file) ? "this is not an executable file"
                                                  : "no such program in the workspace " + workspace.native());
}

std::vector<fs::path> files_named_by(const std::string& command, const fs::path& workspace) {
  std::vector<fs::path> paths;
  for (const PlacedWord& word : placed_words(command)) {
    const fs::path file = workspace / word.path();
    std::error_code not_a_path;
    if (!word.may_name_a_file() || !fs::is_regular_file(file, not_a_path)) continue;
    if (!is_system_file(file, workspace) && !is_in_environment(file)) paths.push_back(word.path());
  }
  return paths;
}

bool is_one_executable(const std::string& command, const fs::path& workspace) {
  const std::vector<PlacedWord> words = placed_words(command);
  const auto word = std::ranges::find_if(words, &ShellWord::is_program);
  const std::vector<fs::path> named = files_named_by(command, workspace);
  if (programs_in(command).size() != 1 || word == words.end() || std::ranges::count(named, word->path()) == 0)
    return false;
  // An interpreter that was installed outside the system's folders.
  const fs::path real = fs::canonical(workspace / word->path());
  const bool is_installed = real.parent_path().filename() == "bin" && !is_inside(real, workspace) &&
                            fs::exists(real.parent_path().parent_path() / "lib");
  return !is_installed && is_machine_code(first_bytes_of(real)) && std::ranges::none_of(named, is_code);
}

void add_frozen_files(FileCollector& files, FileRole role, const std::vector<fs::path>& paths) {
  for (const fs::path& path : paths) {
    const fs::path real = files.workspace() / path;
    if (fs::is_directory(real)) {
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(real)) {
        if (entry.is_regular_file()) add_frozen_files(files, role, {path / entry.path().lexically_relative(real)});
      }
    } else if (!fs::exists(real)) {
      throw InputError({path.native()}, "ahc.toml lists this under `freeze`, but it does not exist");
    } else if (!files.has(role, path) && files.runnable_bytes() + fs::file_size(real) > kMostFrozenBytes) {
      throw InputError({path.native()},
                       fmt::format("the solver's files are over the limit of {} MiB", kMostFrozenBytes / kMebibyte));
    } else {
      if (files.content_of(path) == nullptr) read_file(real, kMostFrozenBytes);  // for its message
      files.add(role, path);
    }
  }
}

std::vector<std::string> add_workspace_code(FileCollector& files, const std::string& command,
                                            const ContestTools& tools) {
  const ToolPlaces places(tools, files);
  auto [candidates, not_entered] = list_runnable_files(files.workspace());
  std::erase_if(candidates, [&](const ListedFile& file) { return places.files.contains(file.path); });
  ModuleFinder(files, command).add_reached(candidates);
  std::vector<std::string> live = add_nearby_code(files, candidates, places);
  live.insert(live.end(), places.files.begin(), places.files.end());
  live.insert(live.end(), places.tops.begin(), places.tops.end());
  live.insert(live.end(), not_entered.begin(), not_entered.end());
  return live;
}

}  // namespace ahc
