#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "interop/standings.hpp"
#include "report/rank_report.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

int rank_command(Arguments& arguments) {
  const auto [by, bins] = parse_grouping(arguments);
  const std::string folder = arguments.required("standings");
  const std::string word = arguments.take_optional_operand().value_or("last");
  arguments.expect_no_more_operands();
  const Workspace workspace = open_workspace(arguments);
  Store store = workspace.open_store();
  const Scoreboard board = board_of_run(workspace, store, word, {});
  const Run& run = board.runs().front().run;
  Standings standings = read_standings(folder);
  const std::size_t published = standings.cases.size();
  enter_run(standings, workspace, store, run);
  award_points(standings);

  const RankReport report(standings);
  nlohmann::json fields{{"run", run.name},
                        {"rank", report.rank()},
                        {"entrants", standings.entrants.size()},
                        {"top", report.top()},
                        {"type", kScoreTypeNames[standings.type]},
                        {"cases", standings.cases.size()},
                        {"published_cases", published}};
  std::vector<std::pair<std::string, Table>> tables{{"neighbours", report.neighbours()}};
  if (!by.empty())
    tables.emplace_back("groups", report.gaps(store, board, by, bins, workspace.feature_reader(run.problem.name)));
  std::cout << report.sentences() << '\n';
  if (standings.cases.size() < published) {
    std::cout << fmt::format("Everyone is ranked on only {} of the {} cases.\n", standings.cases.size(), published);
    const std::string rest =
        shell_join({"ahc", "resume", run.word_in_commands(), "--seeds", "@" + standings.inputs_file});
    if (!run.is_imported() && run.conditions.where.empty())
      std::cout << "To run the others: " << printable(rest) << '\n';
  }
  for (const auto& [name, table] : tables) {
    std::cout << '\n' << render(table);
    fields[name] = nlohmann::json::parse(render(table, TableFormat::kTypedJson))["rows"];
  }
  std::cout.flush();
  if (const std::string options = experiment_text(run.conditions); !options.empty())
    warn(fmt::format("{} was run with {}, so the judge may give it other scores", run.name, options));
  if (board.summary(0).late > 0) warn(late_cases_caution(run.name, board.summary(0).late));
  print_json(fields,
             fmt::format(R"({{"total":{},"gap":{}}})", exact_quotient(report.total()), exact_quotient(report.gap())));
  return kExitDone;
}

const Registration kRank({
    .name = "rank",
    .topic = Topic::kResults,
    .summary = "show a run's rank in the published standings of a contest",
    .usage = "[RUN] --standings FOLDER [--by VALUE]",
    .example = "rank last --standings ahc040 --by N",
    .options = join({{{"standings", "FOLDER", "the folder with the contest's input.csv and result.csv"}},
                     kGroupingOptions}),
    .run = rank_command,
});

}  // namespace
}  // namespace ahc::cli
