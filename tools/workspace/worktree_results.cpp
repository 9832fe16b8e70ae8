// Results that a linked worktree has of its own, as from an older release.

#include <fcntl.h>
#include <sys/file.h>

#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/locks.hpp"
#include "support/results_folder.hpp"
#include "support/terminal.hpp"
#include "workspace/contest.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

void move_studies(const fs::path& from, const fs::path& to) {
  for (const FolderEntry& entry : list_folder(from)) {
    if (!entry.name.ends_with(".db")) continue;
    fs::path place = to / entry.name;
    for (int number = 2; fs::exists(place); ++number)
      place = to / fmt::format("{}-{}.db", fs::path(entry.name).stem().native(), number);
    fs::create_directories(to);
    keep_from_others(to);
    const fs::path log = from / (entry.name + "-wal");  // it has the latest trials of a study that was killed
    if (fs::exists(log)) fs::copy_file(log, place.native() + "-wal", fs::copy_options::overwrite_existing);
    fs::copy_file(from / entry.name, place);
    fs::remove(from / entry.name);
    fs::remove(log);
  }
}

}  // namespace

// Moves the runs and the studies of the workspace `worktree` into ours. Its database stays under another name. If that
// is in use or cannot be read, it warns, and a later command tries again.
void Workspace::move_to_shared_results(const fs::path& worktree) const try {
  const fs::path database = database_file();
  const fs::path file = worktree / "results/ahc.db";
  if (!fs::exists(file) || is_same_file(file, database)) return;
  const Descriptor turn = lock_for_building(file.native() + "-moving");
  if (!fs::exists(file)) return;
  std::vector<Run> runs = Store(file, Store::IfMissing::kActEmpty).runs_and_tables_of_bests();
  const std::vector<TitleGrant> grants = Store(file, Store::IfMissing::kActEmpty).title_grants();
  const Descriptor users = Descriptor::open(file.native() + "-users", O_RDONLY);
  if (flock(users.number(), LOCK_EX | LOCK_NB) != 0) throw std::runtime_error("another command is using them");
  Store shared(database, Store::IfMissing::kCreate);
  const std::vector<Run> known = shared.runs();
  for (const std::string id = id_of_worktree(worktree); Run & run : runs) {
    const std::optional<Run> standard = last_run_of(known, run.problem.name);
    run.conditions.checkout.worktree = worktree;
    run.conditions.checkout.worktree_id = id;
    run.conditions.checkout.has_other_tools = standard && standard->problem != run.problem;
    if (const Workspace main = main_checkout(run.problem.name).value_or(*this);
        run.conditions.differences && main.has_problem(run.problem.name))
      relate_to_contest(run.conditions, contest_of(main, run.problem.name));
  }
  shared.merge(file, runs, grants);
  move_studies(worktree / "results/studies", database.parent_path() / "studies");
  fs::rename(file, file.native() + "-moved-" + unique_name_from_time());
  say(fmt::format("The shared results now have the {} of {}.", counted(runs.size(), "run"), worktree.native()));
} catch (const std::runtime_error& error) {
  warn(fmt::format("the results in {} are not shared yet, so do not remove that worktree: {}", worktree.native(),
                   error.what()));
}

}  // namespace ahc
