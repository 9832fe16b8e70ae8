#include "serve/dashboard.hpp"

#include <unistd.h>

#include <boost/algorithm/string/split.hpp>
#include <set>

#include "core/numbers.hpp"
#include "report/page_parts.hpp"
#include "report/report_data.hpp"
#include "report/run_diff.hpp"
#include "report/run_list.hpp"
#include "report/run_text.hpp"
#include "report/study_data.hpp"
#include "serve/case_view.hpp"
#include "stats/cautions.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "visualizer/page.hpp"
#include "workspace/run_names.hpp"

namespace ahc {
namespace {

constexpr std::size_t kMostRunsInView = 30;

std::string parameter_of(const HttpRequest& request, const std::string& name) {
  const auto found = request.query.find(name);
  if (found == request.query.end()) throw InputError("the request does not have the parameter " + quote(name));
  return found->second;
}

}  // namespace

Dashboard::Dashboard(Workspace workspace, vis::ThemeChoice theme, VisualizerHost& host)
    : workspace_(std::move(workspace)),
      host_(host),
      page_(vis::assemble_page({"ahc: " + workspace_.root().filename().native(), "report", true, theme, true}, "")) {
  runs_.catch_up(workspace_.watched());
}

HttpReply Dashboard::reply_to(const HttpRequest& request) {
  if (request.path == "/") return {media_type_of(kWebPageName), page_};
  if (request.is_from_other_page)
    throw HttpError(HttpError::kForbidden, "only this server's own page may ask for data");
  return {"application/json", json_line(data_for(request))};
}

nlohmann::json Dashboard::data_for(const HttpRequest& request) {
  const std::string& path = request.path;
  const Workspace workspace = workspace_.watched();
  std::unique_lock lock(mutex_);
  runs_.catch_up(workspace);
  studies_.catch_up(workspace);
  if (path == "/api/pulse") return pulse();
  if (path == "/api/leaderboard") return leaderboard_view(workspace, request);
  if (path == "/api/study") return {{"study", study_json(studies_.named(parameter_of(request, "name")))}};
  if (path == "/api/report") return report_view(workspace, runs_named(parameter_of(request, "runs")));
  if (path == "/api/scores") return scores_view(workspace, runs_named(parameter_of(request, "runs")));
  if (path != "/api/case" && path != "/api/diff")
    throw HttpError(HttpError::kNotFound, "there is no page " + quote(path));

  // These start other programs, which must not hold up the rest.
  const std::vector<Run> runs = runs_named(parameter_of(request, "runs"));
  lock.unlock();
  if (path == "/api/case") {
    if (runs.size() > 2) throw InputError("a case shows one run or two");
    return case_view(workspace, runs, parameter_of(request, "case"), request.query.contains("web") ? &host_ : nullptr);
  }
  if (runs.size() != 2) throw InputError("a difference of sources needs two runs");
  return run_diff(workspace, workspace.open_store(), runs.front(), runs.back());
}

std::vector<Run> Dashboard::runs_named(const std::string& list) const {
  std::vector<std::string> words;
  boost::split(words, list, [](char letter) { return letter == ','; });
  if (words.size() > kMostRunsInView)
    throw InputError(fmt::format("a view can show up to {} runs. For more runs, use ahc report", kMostRunsInView));
  std::vector<Run> runs;
  for (const std::string& word : words) {
    const Run& run = runs_.named(word);
    if (std::ranges::count(runs, run.id, &Run::id) == 0) runs.push_back(run);
  }
  return runs;
}

// The process is part of the version, since a server that is started again counts from the beginning.
nlohmann::json Dashboard::pulse() const {
  return {{"version", content_hash(fmt::format("{} {} {}", getpid(), runs_.revision(), studies_.version()))},
          {"batches", runs_.batches_at_work()}};
}

nlohmann::json Dashboard::leaderboard_view(const Workspace& workspace, const HttpRequest& request) {
  const std::string rows = parameter_of(request, "rows");
  const std::optional<std::size_t> count = parse_integer<std::size_t>(rows);
  if (count.value_or(0) == 0) throw InputError("the number of rows must be a whole number above 0, not " + quote(rows));
  nlohmann::json view{{"studies", studies_.list_json()}, {"runCount", runs_.runs().size()}};
  if (runs_.runs().empty()) return view;

  std::set<std::string> problems;
  for (const Run& run : runs_.runs()) problems.insert(run.problem.name);
  const bool is_chosen = request.query.contains("problem") && problems.contains(request.query.at("problem"));
  const std::string& problem = is_chosen ? request.query.at("problem") : runs_.runs().back().problem.name;
  std::vector<Run> runs = runs_.runs();
  std::erase_if(runs, [&](const Run& run) { return run.problem.name != problem; });
  view["runCount"] = runs.size();

  const Store store = workspace.open_store();
  const Run last = runs.back();
  const History& history = runs_.history_like(workspace, last);
  std::vector<Run> shown = recent_and_best(std::move(runs), count.value(), history.best());
  const Scoreboard board = board_of_leaderboard(history, last, shown);
  std::ranges::reverse(shown);
  const auto to_run = [](const TableRow& row, std::size_t) { return KeyValues{{"runs", row.front().text}}; };
  view["leaderboard"] = {{"table", table_json(leaderboard_table(store, history, last, shown), RowLinks{1, to_run})},
                         {"cautions", cautions_on_conditions(board)},
                         {"progress", progress_json(board)},
                         {"problem", problem},
                         {"problems", problems}};
  return view;
}

nlohmann::json Dashboard::scores_view(const Workspace& workspace, const std::vector<Run>& runs) {
  return scores_json(runs_.history_like(workspace, runs.front()).board(runs), 0);
}

// Features are the stored ones: new ones could take a process for each case, at each refresh.
nlohmann::json Dashboard::report_view(const Workspace& workspace, const std::vector<Run>& runs) {
  const Store store = workspace.open_store();
  const History& history = runs_.history_like(workspace, runs.front());
  const Scoreboard board = history.board(runs);
  nlohmann::json view{{"report", report_json(store, {}, board, report_cases(store, board), 0)},
                      {"rivals", nlohmann::json::array()}};
  if (runs.size() == 1) view["report"]["particulars"] = particulars_text(runs.front());
  std::vector<Run> alike = runs_.runs();
  std::erase_if(alike, [&](const Run& run) { return !run.is_comparable_with(runs.front()); });
  for (const Run& run : recent_and_best(std::move(alike), kMostRunsInView, history.best())) {
    const bool is_best = history.best() != nullptr && history.best()->run.id == run.id;
    view["rivals"].push_back({{"id", run.id}, {"name", run.name + (is_best ? " (best)" : "")}});
  }
  return view;
}

}  // namespace ahc
