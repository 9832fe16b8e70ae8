#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int score_command(Arguments& arguments) {
  const ChosenProblem problem = open_workspace(arguments).problem(take_problem(arguments, 2));
  const std::string input_name = arguments.take_operand("INPUT");
  const std::string answer_name = arguments.take_operand("ANSWER");
  arguments.expect_no_more_operands();
  const Text input = read_operand(input_name);
  const Text answer = read_operand(answer_name);

  const Judgement judgement = problem.rules->judge(input, answer);
  if (arguments.has("json")) {
    nlohmann::json fields = problem.rules->details(input, answer);
    fields.update({{"accepted", judgement.accepted()},
                   {"score", judgement.accepted() ? or_null(judgement.score) : nlohmann::json(0)},
                   {"error", judgement.error},
                   {"note", judgement.note},
                   {"messages", judgement.messages}});
    print_json(fields);
  } else {
    // Standard output is exactly what the official scorer prints; whatever more we know goes beside it.
    std::cerr << messages_beyond(judgement.error, judgement.messages);
    if (!judgement.note.empty()) say(answer.name + ": " + judgement.note);
    if (!judgement.accepted()) std::cout << printable(judgement.error, "\n") << '\n';
    std::cout << "Score = " << judgement.score.value_or(0) << '\n';
  }
  return judgement.accepted() ? kExitDone : kExitFailed;
}

const Registration kScore({
    .name = "score",
    .topic = Topic::kCases,
    .summary = "score an answer file as the judge would",
    .usage = "[PROBLEM] INPUT ANSWER [--set KEY=VALUE]... [--json]",
    .example = "score tiles 0000.txt answer.txt",
    .options = {kSetOption},
    .run = score_command,
});

}  // namespace
}  // namespace ahc::cli
