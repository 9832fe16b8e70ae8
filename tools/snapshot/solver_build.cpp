#include "snapshot/solver_build.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "snapshot/command_words.hpp"
#include "snapshot/compiler_call.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/file_times.hpp"
#include "snapshot/precompiled_header.hpp"
#include "snapshot/solver_files.hpp"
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

bool calls_cmake(const std::string& command, const fs::path& workspace) {
  std::vector<fs::path> scripts = files_named_by(command, workspace);
  scripts.emplace_back("Makefile");
  return mentions(command, "cmake") || std::ranges::any_of(scripts, [&](const fs::path& script) {
           return mentions(content_if_readable(workspace / script, kLargestSource).value_or(""), "cmake");
         });
}

// Make and scripts find the recorder on PATH, under the compilers' names. CMake would remember that place, and it
// looks for cc and c++ first. Cargo's own calls of rustc are of no interest.
KeyValues path_with_recorder(const std::string& command, const BuildSite& site) {
  const char* const path = std::getenv("PATH");
  if (path == nullptr || calls_cmake(command, site.workspace)) return {};
  const fs::path links = site.records / "compilers";
  fs::remove_all(links);
  fs::create_directories(links);
  std::istringstream folders(path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code missing_or_linked;
    for (const fs::path& program : fs::directory_iterator(folder, missing_or_linked)) {
      const fs::path name = program.filename();
      if (!compiler_named(name) || name == "cc" || name == "c++" || name == "rustc") continue;
      fs::create_symlink(recorder(), links / name, missing_or_linked);
    }
  }
  return {{"PATH", links.native() + ":" + path}};
}

KeyValues precompiled_header_for(const std::string& command, const BuildSite& site) {
  const std::optional<CompilerCall> call = planned_call(command, site);
  return {{"AHC_PRECOMPILED", call ? precompiled_folder_for(*call).value_or("") : ""}};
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
  // No depfile tells which file a library of the user's is, or which variables Rust's env! reads.
  const auto reads_variables = [](const auto& source) {
    return source.first.ends_with(".rs") && source.second.find("env!") != std::string::npos;
  };
  if (!planned || ParsedCall(*planned).has("-L") || std::ranges::any_of(recorded.front().sources, reads_variables))
    return false;
  const std::vector<std::string>& words = recorded.front().call.words;
  const bool is_cargo = ParsedCall(*planned).compiler == Compiler::kCargo;  // whose record also names the program
  return *planned == recorded.front().call ||
         (is_cargo && std::ranges::mismatch(planned->words, words).in1 == planned->words.end());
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

// From a path to its content afterwards. What no recorded compiler read is compared before and after.
KeyValues saved_during(const BuildRecord& build, const fs::path& workspace) {
  KeyValues saved;
  for (const Compilation& made : build.compilations) {
    for (const std::string& source : made.saved_meanwhile) saved[source] = made.sources.at(source);
  }
  for (const auto& [path, before] : build.watched) {
    const std::optional<std::string> after = content_if_readable(workspace / path);
    if (after && after != before) saved[workspace / path] = *after;
  }
  return saved;
}

BuildRecord build_once(const std::string& command, const BuildSite& site, std::vector<Compilation> earlier) {
  const bool is_plain = is_one_compiler_call(command);
  BuildRecord build{.watched = is_plain ? KeyValues{} : code_in(site.workspace)};
  const KeyValues variables = is_plain ? precompiled_header_for(command, site) : path_with_recorder(command, site);
  const ScratchFolder notes(site.records);
  if (run_recorded(command, site, notes.path(), variables) != 0) {
    throw std::runtime_error("the build failed: " + command);
  }
  build.compilations = noted_compilations(notes.path(), site.workspace);
  // Make leaves out what is up to date.
  for (Compilation& made : earlier) {
    if (std::ranges::count(build.compilations, made.output, &Compilation::output) == 0 && made.has_its_output()) {
      build.compilations.push_back(std::move(made));
    }
  }
  for (const Compilation& made : build.compilations) {
    for (const auto& [source, content] : made.sources)
      build.watched.erase(fs::path(source).lexically_normal().lexically_relative(site.workspace));
  }
  return build;
}

}  // namespace

std::vector<fs::path> BuildSite::include_folders() const {
  const char* const home = std::getenv("HOME");
  std::vector<fs::path> folders;
  folders.reserve(include.size());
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
  variables["CPATH"] = boost::join(folders, ":");
  return variables;
}

void SolverBuild::run(const std::string& command, const std::string& solver) {
  if (!lock_.is_open()) {
    fs::create_directories(site_.records);
    lock_ = Descriptor::open(site_.records / "lock", O_RDWR | O_CREAT);
    flock(lock_.number(), LOCK_EX);
  }
  const fs::path file = record_of(command, site_);
  BuildRecord record = read_record(file);
  if (!site_.may_build) {
    if (record.compilations.empty() || !std::ranges::all_of(record.compilations, &Compilation::has_its_output)) {
      doubt_ = "it ran with --no-build";
      record.watched.clear();
      for (Compilation& made : record.compilations) {
        for (auto& [source, content] : made.sources) content = content_if_readable(source).value_or(content);
      }
    }
  } else if (!is_up_to_date(command, site_, record.compilations)) {
    const bool is_first = !fs::exists(file);
    if (is_first && !is_one_compiler_call(command) && !calls_cmake(command, site_.workspace)) {
      age_unrecorded_products(solver, site_.workspace);
    }
    record = build_until_settled(command, std::move(record), is_first ? long_ago() : fs::last_write_time(file));
    write_record(file, record);
  }
  compilations_.insert(compilations_.end(), record.compilations.begin(), record.compilations.end());
  watched_.merge(record.watched);
}

BuildRecord SolverBuild::build_until_settled(const std::string& command, BuildRecord record,
                                             fs::file_time_type built_at) {
  constexpr int kMostAttempts = 10;
  say("building the solver");
  KeyValues saved_before;
  for (int attempt = 1;; ++attempt) {
    expose_changes(record, built_at, site_.workspace);
    record = build_once(command, site_, std::move(record.compilations));
    built_at = fs::file_time_type::clock::now();
    const KeyValues saved = saved_during(record, site_.workspace);
    // The same change twice in a row is the build's own, such as a formatter's.
    if (saved.empty() || saved == std::exchange(saved_before, saved)) return record;
    const std::string name = fs::path(saved.begin()->first).lexically_proximate(site_.workspace);
    if (attempt == kMostAttempts) {
      doubt_ = fmt::format("{} changed during each of {} builds", name, attempt);
      warn(doubt_ + ", so the saved sources may not match the program");
      return record;
    }
    say(name + " changed during the build; building again");
  }
}

std::optional<CompilerCall> planned_call(const std::string& command, const BuildSite& site) {
  if (!is_one_compiler_call(command)) return std::nullopt;
  const ScratchFolder notes(site.records);
  run_recorded(command, site, notes.path(), {{"AHC_ONLY_RECORD", "1"}});
  const std::vector<CompilerCall> calls = noted_calls(notes.path());
  return calls.size() == 1 ? std::optional(calls.front()) : std::nullopt;
}

}  // namespace ahc
