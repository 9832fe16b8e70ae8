#include "hosts/payload.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "hosts/wire.hpp"
#include "snapshot/private_copy.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

fs::path place_of_tester_file(const fs::path& root, const fs::path& file) {
  return root / "tester" / file.lexically_normal().relative_path();
}

std::string hash_of_folder(const fs::path& folder) {
  const std::set<fs::path> paths(fs::recursive_directory_iterator(folder), {});
  std::string listing;
  for (const fs::path& path : paths) {
    listing += path.lexically_relative(folder).native() + '\0';
    if (fs::is_regular_file(path)) listing += hash_of_file(path);
  }
  return content_hash(listing);
}

}  // namespace

Payload::Payload(const Problem& problem, fs::path workspace, std::span<const Entrant> entrants, fs::path folder)
    : problem_(problem), workspace_(std::move(workspace)), folder_(std::move(folder)) {
  fs::create_directories(folder_);
  keep_from_others(folder_);
  for (const char* program : {kWorkerProgram, kChunkProgram})
    fs::copy_file(sibling_program(program), folder_ / program);
  for (const Entrant& entrant : entrants) {
    const std::string name = "solver-" + std::to_string(solver_folders_.size());
    if (!solver_folders_.try_emplace(entrant.solver.snapshot->hash(), name).second) continue;
    const FileTree tree{workspace_, folder_ / name};
    tree.write(entrant.solver.snapshot->files(), &StoredFile::is_used_by_solver);
  }
  for (const fs::path& file : problem.tester_files()) {
    const fs::path copy = place_of_tester_file(folder_, file);
    fs::create_directories(copy.parent_path());
    fs::copy(file, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
  }
  hash_ = hash_of_folder(folder_);
}

Job Payload::job_for(const Entrant& entrant, const fs::path& root) const {
  const FrozenSolver& solver = entrant.solver;
  const std::string& name = solver_folders_.at(solver.snapshot->hash());
  Job job = solver_job(command_in_copy(solver, {workspace_, folder_ / name}, root / name), solver.spec,
                       entrant.conditions, problem_);
  for (std::string& word : job.tester) {
    const fs::path named = word;
    if (named.is_absolute() && fs::is_regular_file(place_of_tester_file(folder_, named))) {
      word = place_of_tester_file(root, named);
    }
  }
  return job;
}

}  // namespace ahc
