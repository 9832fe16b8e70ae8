#include "snapshot/solver_build.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "snapshot/command_words.hpp"
#include "snapshot/compiler_call.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/stored_files.hpp"
#include "snapshot/workspace_files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

fs::path recorder() { return shared_folder() / "scripts/record-compile"; }

bool is_compiler_word(const ShellWord& word) { return word.is_program && compiler_named(word.text); }

bool is_one_compiler_call(const std::string& command) {
  const std::vector<ShellWord> programs = programs_in(command);
  return programs.size() == 1 && is_compiler_word(programs.front());
}

// The recorder goes before each compiler that the command names.
int run_recorded(const std::string& command, const BuildSite& site, const fs::path& notes, KeyValues environment) {
  std::vector<Replacement> insertions;
  for (const ShellWord& word : programs_in(command)) {
    if (is_compiler_word(word)) insertions.push_back({word.begin, word.begin, shell_quote(recorder().native()) + " "});
  }
  environment.merge(site.environment());
  environment["AHC_CALLS"] = notes;
  environment["AHC_COMPILERS"] = site.records / "compilers";
  environment["AHC_DEPFILE"] = site.records / "last.d";  // released versions of `ahc init` wrote commands that name it
  const std::string line = "exec >&2\n" + with_replacements(command, insertions);
  return capture({{"/bin/sh", "-c", line}, site.workspace, environment}).status;
}

// Make and scripts find the recorder on PATH, under the compilers' names. CMake would remember that place.
KeyValues path_with_recorder(const std::string& command, const BuildSite& site) {
  const char* const path = std::getenv("PATH");
  if (path == nullptr || mentions(command, "cmake")) return {};
  const fs::path folder = site.records / "compilers";
  fs::remove_all(folder);
  fs::create_directories(folder);
  for (const char* name : {"g++", "gcc", "clang++", "clang", "cargo"}) {
    if (find_on_path(name)) fs::create_symlink(recorder(), folder / name);
  }
  return {{"PATH", folder.native() + ":" + path}};
}

// The settings of Rust's tools decide what they make. Only a hash of them is kept.
fs::path record_of(const std::string& command, const BuildSite& site) {
  std::vector<std::string> settings = environment_with({});
  std::erase_if(settings,
                [](const std::string& entry) { return !entry.starts_with("CARGO") && !entry.starts_with("RUST"); });
  std::ranges::sort(settings);
  return site.records / content_hash(json_line({command, site.workspace, site.environment(), settings}));
}

bool is_up_to_date(const std::string& command, const BuildSite& site, const std::vector<Compilation>& recorded) {
  if (recorded.empty() || !std::ranges::all_of(recorded, &Compilation::is_current)) return false;
  const std::optional<CompilerCall> planned = planned_call(command, site);
  // No depfile tells which file a library of the user's is.
  if (!planned || ParsedCall(*planned).has("-L")) return false;
  const std::vector<std::string>& words = recorded.front().call.words;
  const bool is_cargo = ParsedCall(*planned).compiler == Compiler::kCargo;  // whose record also names the program
  return *planned == recorded.front().call ||
         (is_cargo && std::ranges::mismatch(planned->words, words).in1 == planned->words.end());
}

// Make and Cargo go by the times of files, which hide a source that was saved during a build.
void force_remaking(const Compilation& stale) {
  std::error_code gone;
  if (ParsedCall(stale.call).compiler != Compiler::kCargo) return fs::last_write_time(stale.output, long_ago(), gone);
  for (const std::string& source : stale.saved_meanwhile) {
    fs::last_write_time(source, fs::file_time_type::clock::now(), gone);
  }
}

KeyValues code_in(const fs::path& workspace) {
  KeyValues code;
  for (const ListedFile& file : list_source_files(workspace).files) {
    if (file.folder_size > kCrowd || !is_source_code(file.path)) continue;
    if (auto content = content_if_readable(workspace / file.path, kLargestSource))
      code[file.path] = std::move(*content);
  }
  return code;
}

// One run of a build command.
struct BuildAttempt {
  std::vector<Compilation> compilations{};
  KeyValues watched{};
  KeyValues saved_meanwhile{};  // path to content afterwards
};

// What no recorded compiler read is compared before and after.
void note_saved_files(BuildAttempt& attempt, const fs::path& workspace) {
  for (const Compilation& made : attempt.compilations) {
    for (const std::string& source : made.saved_meanwhile) attempt.saved_meanwhile[source] = made.sources.at(source);
    for (const auto& [source, content] : made.sources)
      attempt.watched.erase(fs::path(source).lexically_relative(workspace));
  }
  for (const auto& [path, before] : attempt.watched) {
    const std::optional<std::string> after = content_if_readable(workspace / path);
    if (after && after != before) attempt.saved_meanwhile[workspace / path] = *after;
  }
}

BuildAttempt attempt_build(const std::string& command, const BuildSite& site, std::vector<Compilation> earlier,
                           KeyValues environment) {
  BuildAttempt attempt;
  if (!is_one_compiler_call(command)) {
    environment.merge(path_with_recorder(command, site));
    attempt.watched = code_in(site.workspace);
  }
  for (const Compilation& made : earlier) {
    if (!made.is_current()) force_remaking(made);
  }
  const ScratchFolder notes(site.records);
  if (run_recorded(command, site, notes.path(), environment) != 0)
    throw std::runtime_error("the build failed: " + command);
  attempt.compilations = noted_compilations(notes.path(), site.workspace);
  // Make leaves out what is up to date.
  for (Compilation& made : earlier) {
    if (std::ranges::count(attempt.compilations, made.output, &Compilation::output) == 0 && made.has_its_output()) {
      attempt.compilations.push_back(std::move(made));
    }
  }
  note_saved_files(attempt, site.workspace);
  return attempt;
}

}  // namespace

std::vector<fs::path> BuildSite::include_folders() const {
  const char* const home = std::getenv("HOME");
  std::vector<fs::path> folders;
  for (const std::string& folder : include) {
    folders.push_back(workspace / (home != nullptr && folder.starts_with("~/") ? home + folder.substr(1) : folder));
  }
  return folders;
}

KeyValues BuildSite::environment() const {
  KeyValues variables{{kLibraryVariable, shared_folder() / "solver"}};
  if (include.empty()) return variables;
  std::vector<std::string> folders;
  for (const fs::path& folder : include_folders()) folders.push_back(folder);
  if (const char* const inherited = std::getenv("CPATH")) folders.emplace_back(inherited);
  variables["CPATH"] = fmt::to_string(fmt::join(folders, ":"));
  return variables;
}

void SolverBuild::run(const std::string& command) {
  if (!lock_.is_open()) {
    fs::create_directories(site_.records);
    lock_ = Descriptor::open(site_.records / "lock", O_RDWR | O_CREAT);
    flock(lock_.number(), LOCK_EX);
  }
  const fs::path record = record_of(command, site_);
  std::vector<Compilation> made = read_record(record);
  if (!site_.may_build) {
    if (made.empty() || !std::ranges::all_of(made, &Compilation::has_its_output)) doubt_ = "it ran with --no-build";
  } else if (!is_up_to_date(command, site_, made)) {
    made = build_until_settled(command, std::move(made));
    write_record(record, made);
  }
  compilations_.insert(compilations_.end(), made.begin(), made.end());
}

std::vector<Compilation> SolverBuild::build_until_settled(const std::string& command,
                                                          std::vector<Compilation> earlier) {
  constexpr int kMostAttempts = 10;
  say("building the solver");
  // What Make built before we looked would never be recorded.
  const bool is_first_make = mentions(command, "make") && !fs::exists(record_of(command, site_));
  BuildAttempt attempt = attempt_build(command, site_, std::move(earlier),
                                       is_first_make ? KeyValues{{"GNUMAKEFLAGS", "-B"}} : KeyValues{});
  // The same change twice in a row is the build's own, such as a formatter's.
  KeyValues saved_before;
  for (int attempts = 1; !attempt.saved_meanwhile.empty() && attempt.saved_meanwhile != saved_before; ++attempts) {
    saved_before = attempt.saved_meanwhile;
    const std::string name = fs::path(saved_before.begin()->first).lexically_proximate(site_.workspace);
    if (attempts == kMostAttempts) {
      doubt_ = fmt::format("{} changed during each of {} builds", name, attempts);
      warn(doubt_ + ", so the saved sources may not be those of the program");
      break;
    }
    say(name + " changed during the build; building again");
    attempt = attempt_build(command, site_, std::move(attempt.compilations), {});
  }
  watched_.merge(attempt.watched);
  return std::move(attempt.compilations);
}

std::optional<CompilerCall> planned_call(const std::string& command, const BuildSite& site) {
  if (!is_one_compiler_call(command)) return std::nullopt;
  const ScratchFolder notes(site.records);
  run_recorded(command, site, notes.path(), {{"AHC_ONLY_RECORD", "1"}});
  const std::vector<CompilerCall> calls = noted_calls(notes.path());
  return calls.size() == 1 ? std::optional(calls.front()) : std::nullopt;
}

}  // namespace ahc
