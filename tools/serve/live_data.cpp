#include "serve/live_data.hpp"

#include "report/report_page.hpp"
#include "report/study_report.hpp"
#include "serve/loopback_server.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "tune/study.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

// Changes whenever an SQLite database or its write-ahead log does. It costs a few system calls.
std::string version_of_file(const std::filesystem::path& file) {
  // A commit shows a moment after its write, and file times are coarse. So a version changes again as it settles.
  constexpr std::chrono::milliseconds kSettling(250);
  std::string version;
  for (const fs::path& part : {file, fs::path(file.native() + "-wal")}) {
    std::error_code missing;
    const auto time = fs::last_write_time(part, missing);
    const std::uintmax_t size = fs::file_size(part, missing);
    if (missing || size == 0) continue;  // a reader makes an empty log
    const bool is_settling = std::chrono::abs(fs::file_time_type::clock::now() - time) < kSettling;
    version += fmt::format("{} {} {};", static_cast<std::int64_t>(time.time_since_epoch().count()), size, is_settling);
  }
  return version;
}

}  // namespace

void LiveRuns::catch_up(const Workspace& workspace) {
  const std::string version =
      version_of_file(workspace.database_file()) + version_of_file(workspace.root() / kConfigFile);
  if (version != version_) {
    const Store store = workspace.open_store();
    runs_ = store.runs_and_tables_of_bests(runs_);
    histories_.remove_if([&](const History& history) {
      return history.contest() != contest_of(workspace, history.like().problem.name) ||
             std::ranges::none_of(runs_, [&](const Run& run) { return run.is_comparable_with(history.like()); });
    });
    for (History& history : histories_) history.catch_up(store, runs_);
    std::erase_if(runs_, [](const Run& run) { return run.is_table_of_bests(); });
    if (!runs_.empty()) history_like(workspace, runs_.back());
    if (note_growth()) bests_due_ = {};
    version_ = version;
    are_bests_stale_ = true;
    ++revision_;
  }
  if (are_bests_stale_ && Clock::now() >= bests_due_) reconsider_bests();
}

// Returns whether a batch's run has ended.
bool LiveRuns::note_growth() {
  std::map<RunId, Growth> before = std::exchange(unfinished_, {});
  bool has_ended = false;
  for (const History& history : histories_) {
    for (const auto& [run, sheet] : history.runs()) {
      const std::size_t finished = sheet.cases.size() + sheet.totals.unscored.size();
      const auto known = before.find(run.id);
      if (finished >= run.planned) {
        has_ended |= run.id > newest_ || (known != before.end() && !run.conditions.has_fresh_seeds);
        continue;
      }
      Growth growth{run.name, finished, run.planned, run.created};
      if (known != before.end())
        growth.latest = finished > known->second.finished ? std::time(nullptr) : known->second.latest;
      unfinished_[run.id] = growth;
    }
  }
  if (!runs_.empty()) newest_ = runs_.back().id;
  return has_ended;
}

// Finding the best run is a pass over all results, so while a batch runs it gets only a small share of the time.
void LiveRuns::reconsider_bests() {
  constexpr int kRestPerWork = 300;
  const Clock::time_point began = Clock::now();
  for (History& history : histories_) {
    history.reconsider_best();
    history.best();
  }
  bests_due_ = began + kRestPerWork * (Clock::now() - began);
  are_bests_stale_ = false;
  ++revision_;
}

const Run& LiveRuns::named(const Workspace& workspace, const std::string& word) {
  std::optional<RunId> id = parse_integer<RunId>(word);
  if (word == "best") {
    const RunScores* const best =
        runs_.empty() ? nullptr : history_of_problem(workspace, runs_.back().problem.name).best();
    if (best == nullptr) throw HttpError(HttpError::kNotFound, "there is no best run yet");
    id = best->run.id;
  }
  const auto found = std::ranges::find_if(runs_, [&](const Run& run) { return run.id == id || run.name == word; });
  if (found != runs_.end()) return *found;
  throw HttpError(HttpError::kNotFound, fmt::format("there is no run {}. It may have been removed", quote(word)));
}

const History& LiveRuns::history_of_problem(const Workspace& workspace, const std::string& problem) {
  const auto runs = filtered(runs_, [&](const Run& run) { return run.problem.name == problem; });
  return history_like(workspace, last_run_of(runs, problem).value_or(runs.back()));
}

const History& LiveRuns::history_like(const Workspace& workspace, const Run& run) {
  for (const History& history : histories_) {
    if (history.like().is_comparable_with(run)) return history;
  }
  return histories_.emplace_back(history_of(workspace, workspace.open_store(), run));
}

std::vector<std::string> LiveRuns::batches_at_work() const {
  constexpr std::time_t kLatelySeconds = 30;
  constexpr std::time_t kPauseSeconds = 10;  // it may have been stopped, or its cases may be long
  std::vector<std::string> lines;
  for (const auto& [id, growth] : unfinished_) {
    const std::time_t idle = std::time(nullptr) - growth.latest;
    if (idle > kLatelySeconds) continue;
    lines.push_back(fmt::format("{}: {} of {}", growth.name, growth.finished, counted(growth.planned, "case")));
    if (idle >= kPauseSeconds) lines.back() += fmt::format(", no new case for {} s", idle);
  }
  return lines;
}

void LiveStudies::catch_up(const Workspace& workspace) {
  std::map<std::string, Entry> before = std::exchange(entries_, {});
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(workspace.studies_folder(), no_folder)) {
    if (file.extension() != ".db") continue;
    Entry& entry = entries_[file.stem()] = std::move(before[file.stem()]);
    const bool is_running = is_study_running(file);
    const std::string version = (is_running ? "running " : "resting ") + version_of_file(file);
    if (entry.version == version) continue;
    try {
      entry = {version, is_running, read_study(file)};
    } catch (const InputError& error) {
      entry = {version, is_running, std::nullopt, error.what()};
    }
  }
}

std::string LiveStudies::version() const {
  std::string versions;
  for (const auto& [name, entry] : entries_) versions += name + entry.version;
  return versions;
}

nlohmann::json LiveStudies::list_json() const {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"study", kText},
               {"problem", kText},
               {"state", kText},
               {"trials"},
               {"runs"},
               {"vs defaults on fresh cases", kText}}};
  for (const auto& [name, entry] : entries_) {
    if (const std::optional<StoredStudy>& study = entry.study) {
      table.rows.push_back({name, study->problem, entry.is_running ? "running" : "",
                            study->has_rounds ? "-" : std::to_string(study->trials.size()),
                            std::to_string(study->cases_run()), checked_gain(*study)});
    } else {
      table.rows.push_back({name, {"cannot be read", Tint::kBad}, "", "-", "-", "-"});
    }
  }
  return linked_table_json(table, "study");
}

nlohmann::json LiveStudies::study_json(const std::string& name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end())
    throw HttpError(HttpError::kNotFound, "there is no study " + quote(name) + ". It may have been removed");
  if (!found->second.study) throw InputError(found->second.fault);
  return study_page(*found->second.study, found->second.is_running);
}

}  // namespace ahc
