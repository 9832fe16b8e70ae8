#include "support/solver_command.hpp"

#include <fstream>

#include "support/process.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// `sign` is an interpreter's name, perhaps with a version, or the ending of a file. Empty for any other.
std::vector<std::string> endings_loaded_by(const std::string& sign) {
  static const std::map<std::string, std::string> kLoaded{
      {"python pypy .py", ".py .pyc .pyx .pyd .so .dylib"},
      {"java kotlin scala .jar", ".class .jar .so .dylib"},
      {"node deno bun .js", ".js .mjs .cjs .ts .jsx .tsx .mts .cts .json .wasm .node"},
      {"dotnet mono .dll", ".dll .exe .so .dylib"},
      {"go .go", ".go .mod .sum"},
      {"ruby .rb", ".rb .so"},
      {"perl .pl", ".pl .pm"},
      {"awk gawk mawk", ".awk"},
      {"sh bash zsh dash .bash", ".sh"}};
  for (const auto& [signs, loaded] : kLoaded) {
    if (std::ranges::count(split_at(signs, ' '), sign.substr(0, sign.find_first_of("0123456789"))) > 0)
      return split_at(loaded, ' ');
  }
  return {};
}

// By the interpreter on its #! line. With an unknown one, it may load anything.
std::set<std::string> endings_of_script(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  const std::vector<std::string> known =
      line.starts_with("#!") ? endings_loaded_by(line.substr(line.find_last_of("/ ") + 1)) : std::vector<std::string>();
  return known.empty() ? std::set<std::string>{".sh"} : std::set(known.begin(), known.end());
}

// A program that is missing has yet to be compiled.
std::set<std::string> endings_shown_by(const ShellWord& word, const fs::path& file, bool is_users_file) {
  const std::vector<std::string> loaded = endings_loaded_by(is_users_file ? file.extension() : file.filename());
  std::set<std::string> endings(loaded.begin(), loaded.end());
  const FileKind kind = is_users_file ? kind_of(file) : FileKind::kData;
  std::error_code no_path;
  if (word.is_program && word.may_name_a_file() && (kind == FileKind::kCompiled || !fs::exists(file, no_path))) {
    endings.insert({".so", ".dylib", ".dll"});
  } else if (is_users_file && is_source_code(file)) {
    endings.insert(file.extension());
  } else if (is_users_file && (word.is_program || kind == FileKind::kSource)) {
    endings.merge(endings_of_script(file));
  }
  return endings;
}

}  // namespace

std::optional<fs::path> program_of(const std::string& command, const fs::path& workspace) {
  const ShellLine line = split_shell_line(command);
  const auto word = first_where(line.words, &ShellWord::is_program);
  if (!word) throw InputError("the solver's command " + quote(command) + " names no program");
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
    std::error_code not_a_path;
    const fs::path real = fs::canonical(workspace / word.path(), not_a_path);
    if (!word.may_name_a_file() || !fs::is_regular_file(real, not_a_path)) continue;
    const bool is_installed = word.is_program && real.parent_path().filename() == "bin" &&
                              !is_inside(real, workspace) && fs::exists(real.parent_path().parent_path() / "lib");
    if (!is_installed && !is_system_file(real, workspace) && !is_in_environment(word.path(), workspace))
      paths.push_back(word.path());
  }
  return paths;
}

std::vector<fs::path> paths_in_command(const std::string& command, const fs::path& workspace) {
  const auto path_of = [&](const PlacedWord& word) { return (workspace / word.path()).lexically_normal(); };
  return mapped(filtered(placed_words(command), &ShellWord::may_name_a_file), path_of);
}

std::string script_in_command(const std::string& command, const fs::path& workspace) {
  for (const fs::path& path : paths_in_command(command, workspace)) {
    for (std::error_code no_path; const char* ending : {"", ".py", "/__main__.py", ".java"}) {
      const fs::path file = path.native() + ending;
      if (is_source_code(file) && !is_build_description(file) && file.extension() != ".sh" &&
          fs::is_regular_file(file, no_path))
        return file.lexically_proximate(workspace);
    }
  }
  return "";
}

Runtime::Runtime(const std::string& command, const fs::path& workspace) {
  const std::vector<fs::path> named = files_named_by(command, workspace);
  std::optional<std::string> waiting_program;  // one that has had only options so far
  for (const PlacedWord& word : placed_words(command)) {
    const fs::path file = workspace / word.path();
    const bool is_named = std::ranges::count(named, word.path()) > 0;
    endings.merge(endings_shown_by(word, file, is_named));
    // As in `sh solver` or `gosh main.xyz`, but not `tee log`.
    const bool is_script = is_named && waiting_program && !has_data_ending(word.text) &&
                           (file.has_extension() || !endings_loaded_by(*waiting_program).empty());
    if (is_script || (is_named && (word.is_program || is_code(kind_of(file))))) named_code.push_back(word.path());
    if (word.is_program && !is_named) waiting_program = file.filename();
    if (is_named || (!word.is_program && !word.text.starts_with('-'))) waiting_program.reset();
  }
}

bool Runtime::may_load(const fs::path& code) const {
  if (is_shell() && language_of(code) == Language::kOther && !is_build_description(code)) return true;
  return endings.contains(code.filename().native().find(".so.") != std::string::npos ? ".so" : code.extension());
}

bool Runtime::may_import(const fs::path& code) const {
  return endings.contains(code.extension()) || (is_shell() && code.extension() == ".py");
}

bool Runtime::may_depend_on(const fs::path& code) const {
  const bool may_be_started = !is_source_code(code) || code.extension() == ".sh" || code.extension() == ".py";
  return !is_bundle(code) && (may_be_started || endings.empty() || is_shell() || may_load(code));
}

}  // namespace ahc
