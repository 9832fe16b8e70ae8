#include "report/run_choice.hpp"

#include "batch/clock_probe.hpp"
#include "batch/formula_check.hpp"
#include "report/difference.hpp"
#include "report/run_text.hpp"
#include "stats/cautions.hpp"
#include "stats/choice_rule.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/shell.hpp"
#include "workspace/solvers.hpp"

namespace ahc {
namespace {

// The cases that all the runs have. A run's worth is its gain over the case's best run.
std::vector<ChoiceCase> shared_cases(const Store& store, const Problem& problem, const Scoreboard& board,
                                     const std::vector<Expression>& by) {
  constexpr std::size_t kFewestCases = 20;
  const auto sheets =
      mapped(board.runs(), [&](const RunScores& run) { return Baseline(run.sheet, board.yardstick()); });
  const auto gain = [&](const CaseScore* a, const CaseScore* b) { return board.yardstick().gain(*a, *b).value_or(0); };
  std::vector<CaseRef> inputs;
  CaseSet seen;
  for (const Slot& slot : store.plan(board.runs().front().run.id)) {
    const auto has_it = [&](const Baseline& sheet) { return sheet.find(slot.input.id) != nullptr; };
    if (std::ranges::all_of(sheets, has_it) && seen.insert(slot.input.id).second) inputs.push_back(slot.input);
  }
  if (inputs.size() < kFewestCases)
    throw InputError(fmt::format("these runs share only {}, but at least {} are needed", counted(inputs.size(), "case"),
                                 kFewestCases));
  require_readable_features(problem, by, sample_inputs(store, inputs));
  return mapped(inputs, [&](const CaseRef& input) {
    const auto scores = mapped(sheets, [&](const Baseline& sheet) { return sheet.find(input.id); });
    const CaseScore* const best = std::ranges::max(scores, [&](auto* a, auto* b) { return gain(a, b) < 0; });
    return ChoiceCase{numbers_of(by, store.features(input.id, problem.feature_reader()), input.description()),
                      mapped(scores, [&](const CaseScore* score) { return gain(score, best); })};
  });
}

class RuleWriter {
 public:
  RuleWriter(const Scoreboard& board, const std::vector<Expression>& by, const ChoiceRule& whole)
      : board_(board), by_(by), whole_(whole) {}

  // An expression that gives the text of each region's winner.
  std::string choosing(const ChoiceRule& rule, const std::vector<std::string>& texts) const {
    if (rule.sides.empty()) return texts[rule.run];
    const std::string below = choosing(rule.sides[0], texts);
    const std::string above = choosing(rule.sides[1], texts);
    return below == above ? below : fmt::format("if({}<{}, {}, {})", by_[rule.feature].text(), rule.edge, below, above);
  }

  // `bounds` has the conditions so far, by feature and side.
  void add_regions(const ChoiceRule& rule, Table& table,
                   const std::map<std::pair<std::size_t, int>, std::string>& bounds = {}) const {
    for (int side = 0; side < std::ssize(rule.sides); ++side) {
      auto narrower = bounds;
      narrower[{rule.feature, -side}] =
          fmt::format("{}{}{}", by_[rule.feature].text(), side == 0 ? "<" : ">=", rule.edge);
      add_regions(rule.sides[side], table, narrower);
    }
    if (!rule.sides.empty()) return;
    Mean lead;
    for (const ChoiceCase* input : rule.cases) lead.add(input->worths[rule.run] - input->worths[whole_.run]);
    const Difference difference({.mean = lead.value().value()}, board_.metric(), board_.objective());
    const auto conditions = mapped(bounds, [](const auto& bound) { return bound.second; });
    table.rows.push_back({fmt::format("{}", fmt::join(conditions, " and ")),
                          std::to_string(lead.count),
                          board_.runs()[rule.run].run.name,
                          {rule.run == whole_.run ? "-" : difference.mean_text(), difference.mean()}});
  }

  // The parameter's or the strategy's value for each input, given each run's. An empty one is not set.
  std::string setting(const auto& value_in) const {
    const auto values =
        mapped(board_.runs(), [&](const RunScores& scores) -> std::string { return value_in(scores.run.solver); });
    const auto texts = mapped(values, [](const std::string& value) -> std::string {
      if (is_formula(value)) return value.substr(1, value.size() - 2);
      if (value.empty()) return "default";
      const std::optional<double> number = parse_real(value);
      return number && limited_text(*number, {}) == value ? value : '"' + value + '"';
    });
    const std::string chosen = choosing(whole_, texts);
    const auto same = std::ranges::find(texts, chosen);
    return same != texts.end() && chosen != "default" ? values[same - texts.begin()] : "{" + chosen + "}";
  }

 private:
  const Scoreboard& board_;
  const std::vector<Expression>& by_;
  const ChoiceRule& whole_;
};

// Nothing if the runs differ in more than their strategies and parameters.
std::optional<std::string> combining_command(const Workspace& workspace, const Store& store,
                                             const ChosenProblem& problem, const Scoreboard& board,
                                             const RuleWriter& writer) {
  const Run& first = board.runs().front().run;
  if (first.is_imported()) return std::nullopt;
  const FrozenSolver solver = store.solver_of(first);
  KeyValues parameters;
  bool has_one_strategy = true;
  for (const auto& [run, sheet] : board.runs()) {
    if (run.solver.command != first.solver.command || run.solver.program_hash != first.solver.program_hash ||
        !have_same_conditions(run, first) || !store.has_files_of(run, *solver.snapshot))
      return std::nullopt;
    has_one_strategy &= run.solver.strategy == first.solver.strategy;
    for (const auto& entry : run.solver.parameters) {
      const std::string& key = entry.first;
      parameters[key] = writer.setting(
          [&](const SolverSpec& spec) { return spec.parameters.contains(key) ? spec.parameters.at(key) : ""; });
    }
  }
  // --strategy means the problem's own solver as it is now, since it cannot follow --run.
  if (!has_one_strategy) {
    if (!first.solver.is_built_in && first.solver.command != problem.config.solver) return std::nullopt;
    const FrozenSolver today = own_solver(workspace, problem);
    if (today.spec.program_hash != first.solver.program_hash || !store.has_files_of(first, *today.snapshot))
      return std::nullopt;
  }
  const std::string strategy = writer.setting([](const SolverSpec& spec) { return spec.strategy.value_or(""); });
  std::vector<std::string> words{"ahc", "batch", first.problem.name, "--run", first.word_in_commands()};
  if (!has_one_strategy) words = {"ahc", "batch", first.problem.name, "--strategy", strategy};
  const std::string conditions = experiment_text(first.conditions);
  return shell_join(words) + assignments_text("param", parameters) + (conditions.empty() ? "" : " " + conditions);
}

}  // namespace

ChoiceReport choose_among_runs(const Workspace& workspace, const ComparisonRequest& request,
                               const std::vector<Expression>& by) {
  const Store store = workspace.open_store();
  const Scoreboard board = find_comparison(workspace, store, request).board;
  if (board.runs().size() < 2) throw UsageError("name two or more runs");
  const Run& first = board.runs().front().run;
  const ChosenProblem problem = workspace.problem_with_only(first.problem.name, first.conditions.settings);
  const std::vector<ChoiceCase> cases = shared_cases(store, *problem.rules, board, by);
  const auto edges = mapped(by, &Expression::edges);
  const ChoiceRule rule = fit_choice_rule(mapped(cases, [](const ChoiceCase& input) { return &input; }), edges);
  const Difference gain(held_out_gain(cases, edges), board.metric(), board.objective());
  for (const std::string& caution : cautions_on_conditions(board)) warn(caution);

  const std::string single = board.runs()[rule.run].run.name;
  const bool is_real = gain.gain().is_clearly_better() && !rule.sides.empty();
  ChoiceReport report{
      fmt::format(
          "Nothing is gained by choosing: no rule is clearly better than the best single run, {}, on these {} cases.\n",
          printable(single), cases.size()),
      gain.fields()};
  report.fields.update({{"best_single", single},
                        {"cases", cases.size()},
                        {"metric", kMetricNames[board.metric()]},
                        {"real_gain", is_real},
                        {"regions", nlohmann::json::array()},
                        {"rule", nullptr},
                        {"command", nullptr}});
  if (!is_real) return report;

  const RuleWriter writer(board, by, rule);
  Table regions{{{"inputs", TableColumn::Kind::kLabel}, {"cases"}, {"winner", TableColumn::Kind::kLabel}, {"lead"}}};
  writer.add_regions(rule, regions);
  const std::string choice =
      writer.choosing(rule, mapped(board.runs(), [](const RunScores& scores) { return '"' + scores.run.name + '"'; }));
  const std::optional<std::string> command = combining_command(workspace, store, problem, board, writer);
  report.fields.update({{"regions", nlohmann::json::parse(render(regions, TableFormat::kTypedJson)).at("rows")},
                        {"rule", choice},
                        {"command", or_null(command)}});
  report.text =
      render(regions) +
      printable(
          fmt::format(
              "\nThe rule: {}\nAgainst the best single run, {}, on cases that the rule was not fitted to:\n{}{}\n",
              choice, single, gain.lines(),
              command ? "To run the combination:\n  " + *command
                      : "No command combines these runs: their code or conditions differ, or the solver has changed "
                        "since."),
          "\n");
  return report;
}

}  // namespace ahc
