#include "workspace/run_finder.hpp"

#include <re2/re2.h>

#include <ranges>

#include "stats/selection.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Says which runs the words of one command mean. It loads the history once at most.
class RunFinder {
 public:
  RunFinder(const Workspace& workspace, const Store& store)
      : workspace_(workspace), store_(store), all_(store.runs_and_tables_of_bests()) {
    std::ranges::remove_copy_if(all_, std::back_inserter(runs_), &Run::is_table_of_bests);
    own_ = own_runs(workspace, runs_);
  }

  std::vector<Run> find(const std::vector<std::string>& words) {
    std::vector<Run> found;
    std::set<RunId> seen;
    for (const std::string& word : words) {
      for (Run& run : runs_meant_by(word)) {
        if (seen.insert(run.id).second) found.push_back(std::move(run));
      }
    }
    return found;
  }

  Run find_one(const std::string& word) {
    const std::vector<Run> found = runs_meant_by(word);
    if (found.size() > 1)
      throw InputError(fmt::format("{} means {} runs, but only one run is allowed here", quote(word), found.size()));
    return found.front();
  }

  std::vector<Run> comparable_with_last() const {
    return filtered(runs_, [&](const Run& run) { return run.is_comparable_with(last()); });
  }

  const Run& last() const {
    if (runs_.empty()) throw InputError("this workspace has no runs yet. To make one, run ahc batch");
    return own_.back();
  }

  const History& history_like(const Run& run) {
    if (!history_ || !history_->like().is_comparable_with(run)) history_ = history_of(workspace_, store_, run);
    return *history_;
  }

 private:
  std::vector<Run> runs_meant_by(const std::string& word) {
    if (auto run = run_meant_by(word)) return {*std::move(run)};
    const std::size_t dots = word.find("..");
    const std::size_t middle = dots != std::string::npos ? dots : word.find('-');
    const auto id_at = [&](const std::string& end) {
      const auto run = parse_integer<RunId>(end) || dots == std::string::npos ? std::nullopt : run_meant_by(end);
      return run ? run->id : parse_integer<RunId>(end);
    };
    const auto low = middle != std::string::npos ? id_at(word.substr(0, middle)) : std::nullopt;
    const auto high = low ? id_at(word.substr(middle + (middle == dots ? 2 : 1))) : std::nullopt;
    if (!low || !high) throw InputError(unknown_name("run", word, names_of_runs(all_)));
    std::vector<Run> runs = RE2::PartialMatch(word, R"((^|\.\.)(prev|last(~\d+)?)($|\.\.))") ? own_ : runs_;
    std::erase_if(runs, [&](const Run& run) { return run.id < *low || run.id > *high; });
    if (runs.empty()) throw InputError(fmt::format("no run has an id from {} up to {}", *low, *high));
    return runs;
  }

  std::optional<Run> run_meant_by(const std::string& word) {
    if (word == "best") return best();
    for (const Run& run : all_) {
      if (run.name == word || parse_integer<RunId>(word) == run.id) return run;
    }
    constexpr std::string_view kBack = "last~";
    auto back = word.starts_with(kBack) ? parse_integer<std::size_t>(word.substr(kBack.size())) : std::nullopt;
    if (word == "last" || word == "prev") back = word == "prev";
    if (!back) return std::nullopt;
    if (*back < own_.size()) return own_[own_.size() - 1 - *back];
    throw InputError(fmt::format("there is no run '{}': the workspace has {} so far", word, own_.size()));
  }

  Run best() {
    const Title& title = history_like(last_run_of(runs_, last().problem.name).value_or(last())).title();
    if (title.best() != nullptr) return title.best()->run;
    if (title.holder) throw InputError(why_title_is_withheld(*title.holder));
    throw InputError(std::ranges::none_of(comparable_with_last(), &Run::counts_for_best)
                         ? "every run is excluded from the best scores"
                         : "there is no best run. Every run has no accepted case, or is excluded from the best scores");
  }

  const Workspace& workspace_;
  const Store& store_;
  std::vector<Run> all_;
  std::vector<Run> runs_;  // without the tables of bests
  std::vector<Run> own_;
  std::optional<History> history_;
};

Comparison comparison_for(const Workspace& workspace, const Store& store, RunFinder& finder,
                          const ComparisonRequest& request) {
  const bool is_bare = request.runs.empty();
  std::vector<Run> runs = is_bare ? finder.comparable_with_last() : finder.find(request.runs);
  const std::optional<Run> named = request.baseline ? std::optional(finder.find_one(*request.baseline)) : std::nullopt;
  const History& history = finder.history_like(is_bare ? finder.last() : runs.front());
  if (is_bare) say_runs_of_other_tools(store, history);
  const std::size_t candidates = runs.size();
  if (is_bare && request.most_recent) runs = recent_and_best(std::move(runs), *request.most_recent, history.best());
  const std::size_t baseline = named ? std::ranges::find(runs, named->id, &Run::id) - runs.begin() : 0;
  if (named && baseline == runs.size()) runs.push_back(*named);

  Comparison comparison{history.board(runs), baseline, candidates - std::min(candidates, runs.size())};
  if (!request.filter.keeps_all()) {
    comparison.board =
        narrowed(store, comparison.board, request.filter, workspace.feature_reader(runs.front().problem.name));
    const auto has_no_case = [](const RunScores& run) { return run.sheet.cases.empty(); };
    if (std::ranges::all_of(comparison.board.runs(), has_no_case)) warn("no case meets the condition of --where");
  }
  if (is_bare && !named) comparison.baseline = comparison.board.leader();
  return comparison;
}

}  // namespace

Run find_run(const Workspace& workspace, const Store& store, const std::string& word) {
  return RunFinder(workspace, store).find_one(word);
}

std::vector<Run> find_runs(const Workspace& workspace, const Store& store, const std::vector<std::string>& words) {
  return RunFinder(workspace, store).find(words);
}

std::vector<Run> own_runs(const Workspace& workspace, std::vector<Run> runs) {
  const std::string own = id_of_worktree(workspace.worktree());
  const auto is_others = [&](const Run& run) { return run.conditions.checkout.worktree_id != own; };
  if (!std::ranges::all_of(runs, is_others)) std::erase_if(runs, is_others);
  return runs;
}

std::optional<Run> last_run_of(std::span<const Run> runs, const std::string& problem) {
  const auto counts = [&](const Run& run) {
    return run.problem.name == problem && !run.conditions.checkout.has_other_tools;
  };
  return first_where(std::views::reverse(runs), counts);
}

std::optional<Run> best_run_of(const Workspace& workspace, const Store& store, const std::string& problem) {
  const std::optional<Run> last = last_run_of(store.runs(), problem);
  return last ? history_of(workspace, store, *last).title().holder : std::nullopt;
}

void give_title(Store& store, const Run& run) {
  if (run.is_table_of_bests())
    throw InputError(quote(run.name) + " has the scores of several solvers, so it cannot be best");
  if (store.score_sheet(run).accepted() == 0)
    throw InputError(quote(run.name) + " has no accepted case, so it cannot be best");
  if (!last_run_of(store.runs(), run.problem.name).value_or(run).is_comparable_with(run))
    throw InputError(quote(run.name) + " was scored by other tools than the later runs. First run ahc rescore");
  store.grant_title(run.id, run.problem.tools, /*is_by_hand=*/true);
}

std::vector<Run> recent_and_best(std::vector<Run> runs, std::size_t count, const RunScores* best) {
  if (runs.size() <= count) return runs;
  runs.erase(runs.begin(), runs.end() - static_cast<std::ptrdiff_t>(count));
  if (best != nullptr && std::ranges::count(runs, best->run.id, &Run::id) == 0) runs.insert(runs.begin(), best->run);
  return runs;
}

Comparison find_comparison(const Workspace& workspace, const Store& store, const ComparisonRequest& request) {
  RunFinder finder(workspace, store);
  return comparison_for(workspace, store, finder, request);
}

Scoreboard board_of_run(const Workspace& workspace, const Store& store, const std::string& word, const Filter& filter) {
  RunFinder finder(workspace, store);
  const ComparisonRequest request{.runs = {std::to_string(finder.find_one(word).id)}, .filter = filter};
  return comparison_for(workspace, store, finder, request).board;
}

std::optional<CaseResult> case_named(const Store& store, const Run& run, const CaseName& name) {
  return first_where(store.results(run).cases, [&](const CaseResult& entry) {
    // Inputs from a folder have no seed, but 0007.txt is what a user means by 7 there.
    const auto number =
        entry.input.seed ? entry.input.seed : parse_integer<Seed>(fs::path(entry.input.file).stem().native());
    return name.seed ? number == name.seed : entry.input.file == name.file;
  });
}

CaseResult find_case(const Store& store, const Run& run, const CaseName& name) {
  if (auto entry = case_named(store, run, name)) return *std::move(entry);
  throw InputError(fmt::format("the run {} has no finished case {}", quote(run.name),
                               name.seed ? fmt::format("with seed {}", *name.seed) : quote(name.file)));
}

Pruning pruning_of_old_runs(const Workspace& workspace, const Store& store, std::size_t kept) {
  Pruning pruning{store.runs()};
  std::map<std::string, std::size_t> left;  // by worktree
  for (const Run& run : pruning.runs) ++left[run.conditions.checkout.worktree_id];
  std::erase_if(pruning.runs, [&](const Run& run) { return left[run.conditions.checkout.worktree_id]-- <= kept; });
  std::set<std::pair<std::string, std::string>> problems;
  std::set<RunId> bests;
  for (const Run& run : pruning.runs) {
    if (!problems.emplace(run.problem.name, run.problem.tools).second) continue;
    const History history = history_of(workspace, store, run);
    if (history.title().holder) bests.insert(history.title().holder->id);
    for (const auto& [id, best] : history.best_answers(std::bind_front(&Store::has_outputs, &store)))
      pruning.spared.insert({best.run->id, best.score->position});
  }
  std::erase_if(pruning.runs,
                [&](const Run& run) { return run.is_bundled || run.is_imported() || bests.contains(run.id); });
  return pruning;
}

}  // namespace ahc
