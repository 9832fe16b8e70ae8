// What `ahc serve` answers: the page of `ahc report`, and that page's data. visualizer/web/sources.js asks for it.
#include <unistd.h>

#include <ranges>

#include "report/report_page.hpp"
#include "report/run_diff.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "serve/live_data.hpp"
#include "serve/serving.hpp"
#include "stats/cautions.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr std::size_t kMostRunsInView = 30;

std::string parameter_of(const HttpRequest& request, const std::string& name) {
  const auto found = request.query.find(name);
  if (found == request.query.end()) throw InputError("the request does not have the parameter " + quote(name));
  return found->second;
}

// The case is the first run's, and any other run stands beside it. With a host, the web visualizer is preferred to
// pictures. Whatever cannot be drawn is explained, and the verdict and standard error are still given.
// Null if it must be whole, and the other run may still come to the case.
nlohmann::json case_view(const Workspace& workspace, const std::vector<Run>& runs, const std::string& label,
                         VisualizerHost* host, bool must_be_whole) {
  const auto has_label = [&](const CaseResult& entry) { return entry.input.label() == label; };
  const auto own = first_where(workspace.open_store().results(runs.front()).cases, has_label);
  if (!own) {
    throw HttpError(HttpError::kNotFound,
                    fmt::format("the run {} has no finished case {}", quote(runs.front().name), quote(label)));
  }
  const CaseRef& shown = own->input;
  const std::vector<CaseResult> others =
      runs.size() > 1 ? workspace.open_store().results(runs.back()).cases : std::vector{*own};
  const auto other = first_where(others, [&](const CaseResult& entry) { return entry.input.id == shown.id; });
  const bool is_awaited = !other && others.size() < runs.back().planned;
  if (is_awaited && must_be_whole) return nullptr;
  const Text input{shown.description(), workspace.open_store().input(shown.id)};
  vis::Replay replay{.title = label, .is_higher_better = runs.front().objective == Objective::kMaximise};
  const std::string& problem = runs.front().problem.name;
  const bool is_named = workspace.config_of(problem).web_visualizer.has_value();
  if (host != nullptr && (is_named || !is_built_in_name(problem)))
    host->offer(workspace, problem, input, shown.seed, replay);

  nlohmann::json errors = nlohmann::json::array();
  for (const Run& run : runs) {
    const auto& entry = replay.answers.empty() ? own : other;
    vis::ShownAnswer& answer = replay.answers.emplace_back(vis::ShownAnswer{run.name});
    try {
      if (!entry) throw InputError(fmt::format("this run has no answer to this input{}", is_awaited ? " yet" : ""));
      answer.outcome = outcome_of(entry->result);
      const Text text = stored_answer(workspace.open_store(), run, *entry).text;
      errors.push_back({{"name", run.name}, {"text", workspace.open_store().outputs(run, entry->position).errors}});
      if (replay.web) {
        answer.text = text.content;
      } else {
        const ChosenProblem chosen = workspace.problem_with_only(run.problem.name, run.conditions.settings);
        draw_answer(*chosen.rules, input, text, replay.boards, answer);
      }
    } catch (const InputError& error) {
      answer.obstacle = error.what();
    }
  }
  return {{"replay", vis::replay_json(replay)},
          {"errors", errors},
          {"hasWebVisualizer", is_named},
          {"isAwaited", is_awaited}};
}

// The latest, the best and the ticked ones. The newest comes first.
std::vector<Run> runs_to_list(const std::vector<Run>& runs, const History& history, std::size_t count,
                              const std::vector<std::string>& ticked) {
  std::vector<Run> listed;
  for (const Run& run : std::views::reverse(runs)) {
    const bool is_best = history.best() != nullptr && history.best()->run.id == run.id;
    if (listed.size() < count || is_best || std::ranges::count(ticked, std::to_string(run.id)) > 0)
      listed.push_back(run);
  }
  return listed;
}

// A duel's row leads to both its runs. The second, which the change meets, is the baseline.
nlohmann::json linked_leaderboard(const Table& table) {
  nlohmann::json linked = linked_table_json(table, "runs", {}, /*column=*/1);
  for (nlohmann::json& link : linked["links"]) {
    const std::vector<std::string> ids = split_at(link["runs"].get<std::string>(), '-');
    link["runs"] = fmt::format("{}", fmt::join(ids.rbegin(), ids.rend(), ","));
  }
  return linked;
}

class Dashboard {
 public:
  // Reads the history, so that the first view is quick. Throws InputError if the workspace cannot be read.
  Dashboard(Workspace workspace, vis::ThemeChoice theme, VisualizerHost& host)
      : workspace_(std::move(workspace)),
        host_(host),
        page_(vis::assemble_page({"ahc: " + workspace_.root().filename().native(), "report", true, theme, true}, "")) {
    runs_.catch_up(workspace_.watched());
  }

  bool is_empty() const { return runs_.runs().empty(); }  // before it serves

  HttpReply reply_to(const HttpRequest& request) {
    if (request.path == "/") return {media_type_of(kWebPageName), page_};
    if (request.is_from_other_page)
      throw HttpError(HttpError::kForbidden, "only this server's own page may ask for data");
    return {"application/json", json_line(data_for(request))};
  }

 private:
  nlohmann::json data_for(const HttpRequest& request) {
    const std::string& path = request.path;
    const Workspace workspace = workspace_.watched();
    std::unique_lock lock(mutex_);
    runs_.catch_up(workspace);
    studies_.catch_up(workspace);
    if (path == "/api/pulse") return pulse();
    if (path == "/api/leaderboard") return leaderboard_view(workspace, request);
    if (path == "/api/study") return {{"study", studies_.study_json(parameter_of(request, "name"))}};
    if (path == "/api/report") return report_view(workspace, runs_named(workspace, request));
    if (path != "/api/scores" && path != "/api/case" && path != "/api/diff")
      throw HttpError(HttpError::kNotFound, "there is no page " + quote(path));

    const std::vector<Run> runs = runs_named(workspace, request);
    if (path == "/api/scores") return scores_json(runs_.history_like(workspace, runs.front()).board(runs), 0);

    // These start other programs, which must not hold up the rest.
    lock.unlock();
    if (path == "/api/case") {
      if (runs.size() > 2) throw InputError("a case shows one run or two");
      return case_view(workspace, runs, parameter_of(request, "case"), request.query.contains("web") ? &host_ : nullptr,
                       request.query.contains("whole"));
    }
    if (runs.size() != 2) throw InputError("a difference of sources needs two runs");
    return run_diff(workspace, workspace.open_store(), runs.front(), runs.back());
  }

  std::vector<Run> runs_named(const Workspace& workspace, const HttpRequest& request) {
    const std::vector<std::string> words = split_at(parameter_of(request, "runs"), ',');
    if (words.size() > kMostRunsInView)
      throw InputError(fmt::format("a view can show up to {} runs. For more runs, use ahc report", kMostRunsInView));
    std::vector<Run> runs;
    for (const std::string& word : words) {
      const Run& run = runs_.named(workspace, word);
      if (std::ranges::count(runs, run.id, &Run::id) == 0) runs.push_back(run);
    }
    return runs;
  }

  // The process is part of the version, since a server that is started again counts from the beginning.
  nlohmann::json pulse() const {
    return {{"version", content_hash(fmt::format("{} {} {}", getpid(), runs_.revision(), studies_.version()))},
            {"batches", runs_.batches_at_work()}};
  }

  nlohmann::json leaderboard_view(const Workspace& workspace, const HttpRequest& request) {
    const std::string rows = parameter_of(request, "rows");
    const std::optional<std::size_t> count = parse_integer<std::size_t>(rows);
    if (count.value_or(0) == 0)
      throw InputError("the number of rows must be a whole number above 0, not " + quote(rows));
    nlohmann::json view{{"studies", studies_.list_json()}, {"runCount", runs_.runs().size()}};
    if (runs_.runs().empty()) return view;

    std::set<std::string> problems;
    for (const Run& run : runs_.runs()) problems.insert(run.problem.name);
    const bool is_chosen = request.query.contains("problem") && problems.contains(request.query.at("problem"));
    const std::string& problem = is_chosen ? request.query.at("problem") : runs_.runs().back().problem.name;
    const std::vector<Run> runs = filtered(runs_.runs(), [&](const Run& run) { return run.problem.name == problem; });
    view["runCount"] = runs.size();

    const History& history = runs_.history_of_problem(workspace, problem);
    const std::string ticked = request.query.contains("ticked") ? request.query.at("ticked") : "";
    const std::vector<Run> shown = runs_to_list(runs, history, count.value(), split_at(ticked, ','));
    const auto [table, board] = leaderboard(workspace.open_store(), history, shown);
    view["leaderboard"] = {{"table", linked_leaderboard(table)},
                           {"cautions", leaderboard_cautions(board)},
                           {"progress", progress_json(board)},
                           {"problem", problem},
                           {"problems", problems}};
    return view;
  }

  nlohmann::json report_view(const Workspace& workspace, const std::vector<Run>& runs) {
    const History& history = runs_.history_like(workspace, runs.front());
    nlohmann::json view{{"report", report_json(workspace.open_store(), history.board(runs))},
                        {"rivals", nlohmann::json::array()}};
    if (runs.size() == 1) view["report"]["particulars"] = particulars_text(runs.front());
    auto alike = filtered(runs_.runs(), [&](const Run& run) { return run.is_comparable_with(runs.front()); });
    for (const Run& run : recent_and_best(std::move(alike), kMostRunsInView, history.best())) {
      const bool is_best = history.best() != nullptr && history.best()->run.id == run.id;
      view["rivals"].push_back({{"id", run.id}, {"name", run.name + (is_best ? " (best)" : "")}});
    }
    return view;
  }

  Workspace workspace_;
  VisualizerHost& host_;
  std::string page_;
  std::mutex mutex_;  // for the two below
  LiveRuns runs_;
  LiveStudies studies_;
};

}  // namespace

void serve_dashboard(const Workspace& workspace, vis::ThemeChoice theme, const ServingRequest& serving) {
  VisualizerHost host;
  Dashboard dashboard(workspace, theme, host);
  const char* const note = "This workspace has no runs yet. They will appear when you run ahc batch.";
  serve_site(workspace, serving, host, std::bind_front(&Dashboard::reply_to, &dashboard),
             [&] { return dashboard.is_empty() ? note : ""; });
}

}  // namespace ahc
