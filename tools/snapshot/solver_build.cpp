#include "snapshot/solver_build.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <stdexcept>
#include <vector>

#include "problems/external/tool_files.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/process.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The program and then what it was made from. A make rule escapes blanks as a shell does; a name that the two read
// differently comes out as no file, which only costs a build.
std::vector<fs::path> files_in_rule(const fs::path& depfile, const fs::path& workspace) {
  std::string rule = read_file(depfile).content;
  boost::replace_all(rule, "\\\n", " ");
  boost::replace_first(rule, ": ", " ");
  std::vector<std::string> names;
  for (const ShellWord& word : split_shell_line(rule).words) names.push_back(word.text);
  return external::paths_in(workspace, names);
}

// The rule tells of one compiler call on one source, and so nothing of a second step or a second source.
bool rule_covers(const std::vector<fs::path>& listed, const std::string& command, const fs::path& workspace) {
  const std::vector<ShellWord> words = split_shell_line(command).words;
  const auto is_unlisted_file = [&](const ShellWord& word) {
    const fs::path path = (workspace / word.text).lexically_normal();
    std::error_code not_a_path;
    return !word.is_program && fs::is_regular_file(path, not_a_path) && std::ranges::count(listed, path) == 0;
  };
  return listed.size() > 1 && std::ranges::count_if(words, &ShellWord::is_program) == 1 &&
         std::ranges::none_of(words, is_unlisted_file);
}

// Empty if a file is gone.
std::string fingerprint_of_files(const std::vector<fs::path>& files) {
  const bool are_there = std::ranges::all_of(files, [](const fs::path& file) { return fs::is_regular_file(file); });
  return are_there ? external::ToolFiles(files).content_fingerprint() : "";
}

class SolverBuild {
 public:
  SolverBuild(std::string command, fs::path workspace, const fs::path& stamps)
      : command_(std::move(command)),
        workspace_(std::move(workspace)),
        stamp_(stamps / content_hash(command_ + json_line(build_environment()))),
        rule_(stamp_.native() + ".d") {}

  bool is_up_to_date() const {
    if (!fs::exists(stamp_) || fs::is_empty(stamp_) || !fs::exists(rule_)) return false;
    return fingerprint_of_files(files_in_rule(rule_, workspace_)) == read_file(stamp_).content;
  }

  void run() const {
    write_file(stamp_, "");
    write_file(rule_, "");
    const fs::file_time_type began = fs::last_write_time(rule_);
    KeyValues environment = build_environment();
    environment[kDepfileVariable] = rule_;
    say("building the solver");
    if (capture({{"/bin/sh", "-c", "exec >&2\n" + command_}, workspace_, environment}).status != 0) {
      throw std::runtime_error("the build failed: " + command_);
    }
    try {
      remember(began);
    } catch (const InputError&) {
      return;  // such as a name with a lone quote, which is no reason to refuse a solver that built
    }
  }

 private:
  void remember(fs::file_time_type began) const {
    const std::vector<fs::path> files = files_in_rule(rule_, workspace_);
    const std::string fingerprint = fingerprint_of_files(files);
    if (fingerprint.empty() || !rule_covers(files, command_, workspace_)) return;
    const auto was_saved_meanwhile = [&](const fs::path& source) { return fs::last_write_time(source) >= began; };
    if (std::none_of(files.begin() + 1, files.end(), was_saved_meanwhile)) write_file(stamp_, fingerprint);
  }

  std::string command_;
  fs::path workspace_;
  fs::path stamp_;
  fs::path rule_;
};

}  // namespace

KeyValues build_environment() { return {{kLibraryVariable, shared_folder() / "solver"}}; }

void bring_solver_up_to_date(const std::string& command, const fs::path& workspace, const fs::path& stamps) {
  const SolverBuild build(command, workspace, stamps);
  if (!build.is_up_to_date()) build.run();
}

}  // namespace ahc
