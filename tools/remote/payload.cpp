#include "remote/payload.hpp"

#include <re2/re2.h>

#include "remote/own_loader.hpp"
#include "snapshot/private_copy.hpp"
#include "support/file_kinds.hpp"
#include "support/hash.hpp"
#include "support/strings.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

fs::path place_of_tester_file(const fs::path& root, const fs::path& file) {
  return root / "tester" / file.lexically_normal().relative_path();
}

// A shell script may start any program of the workspace, so all are saved. Those that a script names are sent.
bool is_sent(const FrozenSolver& solver, const StoredFile& file) {
  const std::string name = fs::path(file.path).filename();
  const auto names_it = [&](const StoredFile& script) {
    return script.is_used_by_solver() && script.is_text() && script.content.find(name) != std::string::npos;
  };
  if (file.role != FileRole::kModule || !is_machine_code(file.content) || kind_by_name(name) == FileKind::kCompiled)
    return file.is_used_by_solver();
  return solver.command().find(name) != std::string::npos || std::ranges::any_of(solver.snapshot->files(), names_it);
}

std::set<fs::path> paths_below(const fs::path& folder) { return {fs::recursive_directory_iterator(folder), {}}; }

bool is_program(const fs::path& file) {
  const std::string name = file.filename();
  return !fs::is_symlink(file) && is_executable(file) && kind_by_name(name) != FileKind::kCompiled &&
         name.find(".so.") == std::string::npos;
}

// The other machine's C library may be older than ours, and a static program's clock cannot be scaled. A library of
// the workspace's own is sent only as it was saved.
void add_libraries(const fs::path& program, const fs::path& payload, const fs::path& workspace) {
  static const RE2 kLoaded(R"(^\t(?:\S+ => )?(/.*) \(0x)");
  for (const std::string& line : split_at(capture({{"ldd", program}}, ErrorStream::kDiscarded).output, '\n')) {
    std::string found;
    if (!RE2::PartialMatch(line, kLoaded, &found)) continue;
    const fs::path file = fs::path(found).lexically_normal();
    if (file.filename().native().starts_with("ld-")) {
      fs::copy_file(file, program.native() + kLoaderSuffix);
      fs::rename(program, program.native() + kProgramSuffix);
      fs::create_symlink((payload / kChunkProgram).lexically_relative(program.parent_path()), program);
    } else if (is_in_environment(file, workspace) || (!is_inside(file, workspace) && !is_inside(file, payload))) {
      fs::copy_file(file, payload / kLibraryFolder / file.filename(), fs::copy_options::skip_existing);
    }
  }
}

std::string hash_of_folder(const fs::path& folder) {
  std::string listing;
  for (const fs::path& path : paths_below(folder)) {
    listing += path.lexically_relative(folder).native() + '\0';
    listing += fs::is_symlink(path) ? fs::read_symlink(path).native() : hash_of_file(path);
  }
  return content_hash(listing);
}

}  // namespace

Payload::Payload(const PoolNeeds& needs, fs::path folder) : problem_(needs.problem), folder_(std::move(folder)) {
  const fs::path workspace = needs.workspace.root();
  fs::create_directories(folder_ / kLibraryFolder);
  keep_from_others(folder_);
  for (const Entrant& entrant : needs.entrants) {
    const FrozenSolver& solver = entrant.solver;
    if (starts_.contains(solver.snapshot->hash())) continue;
    const std::string name = "solver-" + std::to_string(programs_.size());
    const FileTree tree{workspace, folder_ / name};
    tree.write(solver.snapshot->files(), std::bind_front(is_sent, std::cref(solver)));
    starts_[solver.snapshot->hash()] = command_in_copy(solver, tree, fs::path(kPayloadFolder) / name);
    programs_.push_back(entrant);
  }
  for (const fs::path& file : problem_.tester_files()) {
    const fs::path copy = place_of_tester_file(folder_, file);
    fs::create_directories(copy.parent_path());
    fs::copy(file, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
  }
  for (const fs::path& file : paths_below(folder_)) {
    if (is_program(file) && find_on_path("ldd")) add_libraries(file, folder_, workspace);
  }
  const fs::path ours = sibling_program(kChunkProgram).parent_path();
  for (const char* name : {kChunkProgram, kWorkerProgram, kClockLibrary}) {
    if (fs::exists(ours / name)) fs::copy_file(ours / name, folder_ / name);
  }
  hash_ = hash_of_folder(folder_);
}

Job Payload::job_of(const Entrant& entrant) const {
  Job job = solver_job(starts_.at(entrant.solver.snapshot->hash()), entrant.solver.spec, entrant.conditions, problem_);
  for (std::string& word : job.tester) {
    if (word.starts_with('/') && fs::is_regular_file(place_of_tester_file(folder_, word)))
      word = place_of_tester_file(kPayloadFolder, word);
  }
  return job;
}

}  // namespace ahc
