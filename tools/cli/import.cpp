#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int import_command(Arguments& arguments) {
  const Workspace workspace = open_workspace(arguments);
  const auto& operands = arguments.operands();
  const bool names_problem = operands.size() > 1 && (workspace.has_problem(operands[0]) ||
                                                     (is_problem_name(operands[0]) && !fs::exists(operands[0])));
  ImportRequest request{
      .problem = {names_problem ? arguments.take_optional_operand() : std::nullopt, arguments.assignments("set")},
      .inputs = arguments.text("inputs")};
  if (operands.empty()) throw UsageError("FILE is missing");
  if (!names_problem && !workspace.default_problem()) workspace.ask_for_problem("import", "ahc import PROBLEM FILE");
  for (const std::string& operand : arguments.take_all_operands()) {
    const std::vector<fs::path> found = result_files_at(operand);
    if (found.empty())
      throw InputError(
          {operand},
          "the folder has no result_*.json of pahcer, no *.res of psytester, and no input.csv with a result.csv");
    request.files.insert(request.files.end(), found.begin(), found.end());
  }
  nlohmann::json fields;
  const int status = print_imports(import_results(workspace, request), fields);
  if (status != kExitDone)
    fields.update({{"error", "not everything was imported. See `warnings`"}, {"status", status}});
  print_json(fields);
  return status;
}

const Registration kImport({
    .name = "import",
    .topic = Topic::kResults,
    .summary = "import results of pahcer or psytester, or the best scores of published standings",
    .usage = "[PROBLEM] FILE... [--inputs DIR]",
    .example = "import pahcer/json/*.json",
    .options = {{"inputs", "DIR",
                 "the folder with the input files (NNNN.txt) of those results (default: from pahcer's config)"},
                kSetOption},
    .run = import_command,
});

}  // namespace
}  // namespace ahc::cli
