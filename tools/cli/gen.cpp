#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

int gen_command(Arguments& arguments) {
  const Workspace workspace = open_workspace(arguments);
  const ChosenProblem problem = workspace.problem(take_problem(arguments));
  arguments.expect_at_most_one_of({"seed", "seeds"});
  arguments.expect_at_most_one_of({"seed", "out"});
  if (const auto seed = arguments.integer<Seed>("seed")) {
    const std::string input = problem.rules->input_of(*seed).content;
    std::cout << input;
    print_json({{"input", input}});
    return kExitDone;
  }
  if (!arguments.has("seeds")) throw UsageError("give --seed N or --seeds SET");
  const std::vector<Seed> seeds = read_seed_set(arguments.required("seeds"));
  const fs::path folder = arguments.text("out").value_or(workspace.root() / "inputs" / problem.key.name);
  OwnFiles own = workspace.own_files();
  problem.rules->generate(
      seeds, [&](Seed seed, const std::string& input) { own.write(folder / seed_file_name(seed), input); });
  say(fmt::format("Wrote {} to {}", counted(seeds.size(), "input"), folder.native()));
  print_json({{"folder", folder}, {"inputs", seeds.size()}});
  return kExitDone;
}

const Registration kGen({
    .name = "gen",
    .topic = Topic::kCases,
    .summary = "generate inputs",
    .usage = "[PROBLEM] (--seed N | --seeds SET [--out DIR]) [--set KEY=VALUE]...",
    .example = "gen tiles --seeds 0-9 --set n=20",
    .options = {{"seed", "N", "print this seed's input"},
                {"seeds", "SET", "write the inputs of these seeds as 0000.txt, 0001.txt and so on"},
                {"out", "DIR", "the folder for the inputs (default: inputs/PROBLEM in the workspace)"},
                kSetOption},
    .run = gen_command,
});

}  // namespace
}  // namespace ahc::cli
