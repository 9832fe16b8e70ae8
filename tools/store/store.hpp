// The results database. Several processes may use one at once; within a process, one thread at a time.
#pragma once

#include <span>

#include "store/records.hpp"

namespace ahc {

class Database;
class FileGuard;

// The database was removed or replaced while it was open. The message says what was saved.
class DatabaseLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Such a loss leaves a copy whose name is the database's, this, and some numbers.
inline constexpr const char* kRescueSuffix = ".rescued-";

using RunPosition = std::pair<RunId, std::int64_t>;

class Store {
 public:
  enum class IfMissing : std::uint8_t { kCreate, kActEmpty };

  // A watcher opens the database again and again, beside a batch. It never takes the write lock, not even for a cache,
  // once the file has this release's format.
  enum class Use : std::uint8_t { kWork, kWatch };

  // Throws InputError, and changes nothing, if the file is damaged or from a newer release.
  Store(const std::filesystem::path& path, IfMissing if_missing, Use use = Use::kWork);
  Store(Store&& other) noexcept;
  ~Store();

  // All of `work` or none of it. Many writes are much faster in one.
  void transaction(const std::function<void()>& work);

  // Throws DatabaseLost.
  void require_in_place() const;

  // Cases. Adding one that is there gives the same id, and keeps its other features, which old runs may use.
  // `source` is the fingerprint of the features' reader.
  CaseId add_case(const ProblemKey& problem, const std::string& input, const Features& features,
                  const std::string& source);
  void remember_seed(const std::string& generator, Seed seed, CaseId id);
  void forget_seeds(const ProblemKey& problem);
  std::optional<CaseId> case_of_seed(const ProblemKey& problem, const std::string& generator, Seed seed) const;
  std::string input(CaseId id) const;
  Features features(CaseId id, const FeatureReader& reader) const;  // adds those that `reader` has not given yet

  // From each version of a contest's tools to the fingerprint that it counts as. An entry never changes.
  KeyValues tool_versions() const;
  void remember_tool_versions(const KeyValues& versions);
  std::string first_probe(RunPosition answer, const std::string& outcome);  // that which was first given for the answer
  bool has_probe(RunPosition answer) const;

  // Runs. create_run fills in the id and the count planned, and the time and the solver's id if they are 0.
  // A name in use is an InputError.
  void create_run(Run& run, std::span<const CaseRef> plan, const Snapshot* snapshot);  // null for an imported run
  std::vector<Slot> extend_run(Run& run, std::span<const CaseRef> more);
  void update_labels(const Run& run);  // name, comment and counts_for_best
  void mark_as_bundled(RunId run);
  void complete_conditions(const Run& run) const;  // of an older release's run, if that needs no waiting
  std::optional<RunId> known_solver(const Run& run, const Snapshot* snapshot);  // also stores the snapshot
  void give_own_solver(RunId run);
  void grant_title(RunId run, const std::string& tools, bool is_by_hand);
  void move_title_grants(RunId from, const Run& to);  // those under its tools
  std::vector<TitleGrant> title_grants() const;       // oldest first
  void mark_as_running(RunId run);                    // for as long as this Store lives; create_run does it too
  bool is_running(RunId run) const;                   // in another process
  std::vector<Run> runs() const;                      // oldest first
  std::vector<Run> runs_and_tables_of_bests(std::span<const Run> read_before = {}) const;  // those are quicker
  std::vector<Run> runs_of_origin(const std::string& origin) const;
  bool has_run_named(const std::string& name) const;
  FrozenSolver solver_of(const Run& run) const;                       // runs with one snapshot get one copy of it
  bool has_files_of(const Run& run, const Snapshot& snapshot) const;  // the same code, as far as both have it

  // Results. Each is committed as it is recorded. Only an internal error is ever replaced.
  void record(RunId run, std::int64_t position, const Result& result, const Outputs& outputs);
  std::vector<Slot> plan(RunId run) const;
  std::vector<Slot> unfinished(RunId run) const;  // never run, or ended in an internal error
  RunResults results(const Run& run) const;
  ScoreSheet score_sheet(const Run& run) const;
  Outputs outputs(const Run& run, std::int64_t position) const;  // throws InputError if they were dropped
  bool has_outputs(RunId run, std::int64_t position) const;
  bool has_solved(const FrozenSolver& solver, CaseId id) const;  // its input, under any tools
  bool is_pruned(RunId run) const;                               // some finished case has none

  // Adds `runs` of another database in this release's format, with all that belongs to them, unless they are here.
  void merge(const std::filesystem::path& other, std::vector<Run> runs, const std::vector<TitleGrant>& grants);

  // Freeing space. Both work in steps that fit on a nearly full disk.
  void drop_outputs(std::span<const Run> runs, const std::set<RunPosition>& spared = {});
  void remove_runs(std::span<const Run> runs);  // and the inputs that no run has, unless another process is at work
  std::uintmax_t size_in_bytes() const;

 private:
  std::string put_blob(const std::string& content);
  void erase_traces(bool is_alone);
  const Descriptor& running_locks() const;
  void put_snapshot(const Snapshot& snapshot);

  Descriptor users_lock_;             // shared by all that have the database open
  mutable Descriptor running_locks_;  // a byte for each run
  std::unique_ptr<Database> database_;
  std::unique_ptr<FileGuard> guard_;  // null if the database is in memory
  mutable std::unordered_map<std::string, std::weak_ptr<const Snapshot>> snapshots_in_use_;
  mutable bool has_warned_of_features_ = false;
};

// Throws InputError for a name by which the run could not be found again.
void check_run_name(const std::string& name);

// `wanted`, or wanted-2, wanted-3 and so on, whichever is free.
std::string free_run_name(const Store& store, const std::string& wanted);

}  // namespace ahc
