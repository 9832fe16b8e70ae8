#include "build/solver_build.hpp"

#include "build/compiler_call.hpp"
#include "build/precompiled_header.hpp"
#include "config/toml_fields.hpp"
#include "store/run_json.hpp"
#include "support/cores.hpp"
#include "support/file_kinds.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/locks.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compilation, call, output, output_stamp, main, sources, stamps, saved_meanwhile)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRecord, compilations, watched, variables)

namespace {

// CBOR, since a source need not be UTF-8. A missing or damaged record only costs a build.
BuildRecord read_record(const fs::path& file) try {
  return nlohmann::json::from_cbor(content_if_readable(file).value_or(""));
} catch (const nlohmann::json::exception&) {
  return {};
}

fs::path recorder() { return shared_folder() / "tools/build/record-compile"; }

bool is_recorded(const fs::path& program) {
  const fs::path name = program.filename();
  return name == "make" || name == "gmake" || name == "ninja" || name == "cmake" || compiler_named(name);
}

// The recorder goes before each compiler and build tool that the command names.
int run_recorded(const std::string& command, const BuildSite& site, const fs::path& notes, KeyValues environment) {
  std::vector<Replacement> insertions;
  for (const ShellWord& word : programs_in(command)) {
    if (is_recorded(word.text)) insertions.push_back({word.begin, word.begin, shell_quote(recorder().native()) + " "});
  }
  environment.merge(site.environment());
  environment["AHC_CALLS"] = notes;
  environment["AHC_COMPILERS"] = site.records / "compilers";
  environment["AHC_DEPFILE"] = site.records / "last.d";
  const std::string line = "exec >&2\n" + with_replacements(command, insertions);
  return capture({{"/bin/sh", "-c", line}, site.workspace, environment}).status;
}

// Make and scripts find the recorder on PATH, under the programs' names. Tools that remember where their compiler is
// look for cc and c++ first. Cargo's own calls of rustc are of no interest.
KeyValues path_with_recorder(const BuildSite& site) {
  const char* const path = std::getenv("PATH");
  if (path == nullptr) return {};
  const fs::path links = site.records / "compilers";
  fs::remove_all(links);
  fs::create_directories(links);
  for (std::error_code missing_or_linked; const std::string& folder : split_at(path, ':')) {
    for (const fs::path& program : fs::directory_iterator(folder, missing_or_linked)) {
      const fs::path name = program.filename();
      if (is_recorded(name) && name != "cc" && name != "c++" && name != "rustc")
        fs::create_symlink(recorder(), links / name, missing_or_linked);
    }
  }
  return {{"PATH", links.native() + ":" + path}};
}

// Rust's tools, and its macro env!, may read any variable. Those left out differ between any two shells.
std::string hash_of_variables() {
  std::vector<std::string> variables = environment_with({{"_", ""}, {"PWD", ""}, {"OLDPWD", ""}, {"SHLVL", ""}});
  std::ranges::sort(variables);
  return content_hash(json_line(variables));
}

// No depfile tells which file a library of the user's is. Cargo's record also names the program.
bool is_up_to_date(const CompilerCall& planned, const BuildRecord& record) {
  const auto is_current = [](const Compilation& made) { return made.has_its_output() && made.has_its_inputs(); };
  const ParsedCall call(planned);
  if (record.compilations.empty() || call.has("-L") || !std::ranges::all_of(record.compilations, is_current))
    return false;
  if (call.compiler != Compiler::kCpp && record.variables != hash_of_variables()) return false;
  const CompilerCall& recorded = record.compilations.back().call;
  return planned == recorded || (call.compiler == Compiler::kCargo &&
                                 std::ranges::mismatch(planned.words, recorded.words).in1 == planned.words.end());
}

BuildRecord build_once(const BuildStep& step, const BuildSite& site, const std::vector<Compilation>& earlier,
                       const std::string& new_sources) {
  const std::optional<CompilerCall> call = planned_call(step.command, site);
  BuildRecord build{.watched = call ? KeyValues{} : step.read_sources(), .variables = hash_of_variables()};
  const ScratchFolder notes(site.records);
  write_file(notes.path() / "new-sources.txt", new_sources);
  CoreLease core(Turn::kFirst);
  KeyValues variables =
      call ? KeyValues{{"AHC_PRECOMPILED", precompiled_folder_for(*call).value_or("")}} : path_with_recorder(site);
  if (!call || ParsedCall(*call).compiler == Compiler::kCargo) variables.merge(variables_for_parallel_build(core));
  if (run_recorded(step.command, site, notes.path(), variables) != 0)
    throw std::runtime_error("the build failed: " + step.command);
  build.compilations = noted_compilations(notes.path(), site.workspace, earlier, step.programs);
  build.has_run_make = fs::exists(notes.path() / "make.ran");
  for (const Compilation& made : build.compilations) {
    for (const auto& [source, content] : made.sources) build.watched.erase(fs::path(source).lexically_normal());
  }
  return build;
}

// From a path to its content afterwards. What no recorded compiler read is compared before and after.
KeyValues saved_during(const BuildRecord& build) {
  KeyValues saved;
  for (const Compilation& made : build.compilations) {
    for (const std::string& source : made.saved_meanwhile) saved[source] = made.sources.at(source);
  }
  for (const auto& [path, before] : build.watched) {
    if (const auto after = content_if_readable(path); after && after != before) saved[path] = *after;
  }
  return saved;
}

// Make, Ninja and Cargo go by the times of files. Times hide a source that was saved during a build, an old file that
// was moved into place, and a header that the Makefile does not list. The code below has them build again, and
// changes no time.

// Removes Cargo's notes on when it built the user's packages. `cargo clean` would remove their other programs too.
void forget_cargo_fingerprints(const Compilation& made) {
  const fs::path folder = fs::path(made.output).parent_path() / ".fingerprint";
  for (const auto& [path, content] : made.sources) {
    if (!path.ends_with("/Cargo.toml")) continue;
    const std::string package = parse_toml({path, content}).at_path("package.name").value_or("");
    for (const FolderEntry& entry : list_folder(folder)) {
      if (entry.name.substr(0, entry.name.rfind('-')) == package) fs::remove_all(folder / entry.name);
    }
  }
}

// For -W in a second run of Make, one on each line: the sources that no compiler was seen to read, and that changed
// since `built_at` but look older. If a product may have been made without us, also all such C++ sources. The first run
// must do without, since Make would not generate a file that it takes as new.
std::string sources_to_take_as_new(const BuildRecord& latest, const BuildRecord& earlier, fs::file_time_type built_at,
                                   bool are_calls_known) {
  std::string lines;
  for (std::error_code gone; const auto& [path, content] : latest.watched) {
    const auto before = earlier.watched.find(path);
    const bool looks_old =
        before != earlier.watched.end() && before->second != content && fs::last_write_time(path, gone) <= built_at;
    if (latest.has_run_make && (looks_old || (!are_calls_known && language_of(path) == Language::kCpp)))
      lines += path + '\n';
  }
  return lines;
}

// While it lives, the products that do not match their sources have another name. Those that the build has not made
// again by then get their names back.
class StaleProducts {
 public:
  explicit StaleProducts(const std::vector<Compilation>& compilations) {
    for (std::error_code failed; const Compilation& made : compilations) {
      if (made.has_its_inputs()) continue;
      if (ParsedCall(made.call).compiler == Compiler::kCargo) {
        forget_cargo_fingerprints(made);
      } else if (fs::rename(made.output, made.output + kStaleEnding, failed); !failed) {
        products_.push_back(made.output);
      }
    }
  }

  ~StaleProducts() {
    for (std::error_code gone; const std::string& product : products_) {
      if (!fs::exists(product, gone)) fs::rename(product + kStaleEnding, product, gone);
      fs::remove(product + kStaleEnding, gone);
    }
  }

 private:
  static constexpr const char* kStaleEnding = ".ahc-stale";
  std::vector<std::string> products_;
};

}  // namespace

KeyValues variables_for_parallel_build(CoreLease& lease) {
  const int cores = lease.add_free_cores();
  if (cores == physical_cores()) return {};
  return {{"CARGO_BUILD_JOBS", std::to_string(cores)}, {"CMAKE_BUILD_PARALLEL_LEVEL", std::to_string(cores)}};
}

std::vector<fs::path> BuildSite::include_folders() const {
  const char* const home = std::getenv("HOME");
  return mapped(include, [&](const std::string& folder) {
    return workspace / (home != nullptr && folder.starts_with("~/") ? home + folder.substr(1) : folder);
  });
}

KeyValues BuildSite::environment() const {
  KeyValues variables{{kLibraryVariable, shared_folder() / "solver"}};
  std::vector<std::string> folders = mapped(include_folders(), &fs::path::native);
  if (const char* const inherited = std::getenv("CPATH")) folders.emplace_back(inherited);
  if (!include.empty()) variables["CPATH"] = fmt::format("{}", fmt::join(folders, ":"));
  return variables;
}

void SolverBuild::run(const BuildStep& step) {
  if (!lock_.is_open()) lock_ = lock_for_building(site_.records / "lock");
  const fs::path file = site_.records / content_hash(json_line({step.command, site_.workspace, site_.environment()}));
  BuildRecord record = read_record(file);
  if (site_.may_build) {
    if (const auto call = planned_call(step.command, site_); !call || !is_up_to_date(*call, record)) {
      std::error_code is_first;
      record = build_until_settled(step, std::move(record), fs::last_write_time(file, is_first));
      std::string bytes;
      nlohmann::json::to_cbor(record, bytes);
      write_file(file, bytes);
    }
  } else if (record.compilations.empty() || !std::ranges::all_of(record.compilations, &Compilation::has_its_output)) {
    doubt_ = "it ran with --no-build";
    record.watched.clear();
    for (Compilation& made : record.compilations) {
      for (auto& [source, content] : made.sources) content = content_if_readable(source).value_or(content);
    }
  }
  std::ranges::move(record.compilations, std::back_inserter(all_.compilations));
  all_.watched.merge(record.watched);
}

BuildRecord SolverBuild::build_until_settled(const BuildStep& step, BuildRecord record, fs::file_time_type built_at) {
  constexpr int kMostAttempts = 10;
  say(step.announcement);
  KeyValues saved_before;
  std::string new_sources;
  bool are_calls_known =
      !record.variables.empty() && std::ranges::all_of(record.compilations, &Compilation::has_its_output);
  for (int attempt = 1;; ++attempt) {
    std::optional<StaleProducts> set_aside;
    if (attempt > 1) set_aside.emplace(record.compilations);
    const BuildRecord earlier = std::exchange(record, build_once(step, site_, record.compilations, new_sources));
    set_aside.reset();
    new_sources = sources_to_take_as_new(record, earlier, built_at, std::exchange(are_calls_known, true));
    built_at = fs::file_time_type::clock::now();
    const KeyValues saved = saved_during(record);
    const auto was_skipped = [](const Compilation& made) {
      return made.saved_meanwhile.empty() && !made.has_its_inputs();
    };
    const auto skipped = std::ranges::find_if(record.compilations, was_skipped);
    // The same change twice in a row is the build's own, such as a formatter's.
    const bool is_settled = saved.empty() || saved == std::exchange(saved_before, saved);
    if (is_settled && skipped == record.compilations.end()) {
      if (new_sources.empty() || attempt >= kMostAttempts) return record;
      continue;
    }
    const std::string name = fs::proximate(is_settled ? skipped->output : saved.begin()->first, site_.workspace);
    if (attempt < kMostAttempts) {
      say(name + (is_settled ? " does not match its sources" : " changed during the build") + "; building again");
    } else if (is_settled) {
      throw std::runtime_error(
          fmt::format("the build does not make {} again, but its sources have changed. Clean the build", name));
    } else {
      doubt_ = fmt::format("{} changed during each of {} builds", name, attempt);
      warn(doubt_ + ", so the saved sources may not match the program");
      return record;
    }
  }
}

std::optional<CompilerCall> planned_call(const std::string& command, const BuildSite& site) {
  const std::vector<ShellWord> programs = filtered(programs_in(command), std::not_fn(&ShellWord::is_inner));
  if (programs.size() != 1 || !compiler_named(programs.front().text)) return std::nullopt;
  const ScratchFolder notes(site.records);
  run_recorded(command, site, notes.path(), {{"AHC_ONLY_RECORD", "1"}});
  const std::vector<CompilerCall> calls = noted_calls(notes.path());
  return calls.size() == 1 ? std::optional(calls.front()) : std::nullopt;
}

}  // namespace ahc
