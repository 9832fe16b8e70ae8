
#include <iostream>

#include "bundle/provenance.hpp"
#include "cli/parts/case_choice.hpp"
#include "cli/parts/subcommand.hpp"
#include "setup/checkup.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

std::string check_library_url(const Workspace& workspace) {
  const bundle::LibraryUrl found = bundle::library_url(workspace.config().library_url);
  if (!found.warnings.empty()) throw InputError(found.warnings.front());
  return found.url.value();
}

// Returns false if something required is amiss.
bool report_check(const Check& check) {
  const auto print = [&](std::string_view mark, Tint tint, const std::string& finding) {
    std::cout << fmt::format("{}  {:<12} {}", tinted(mark, tint, Stream::kOutput), check.subject, printable(finding))
              << std::endl;
  };
  try {
    print("ok  ", Tint::kGood, check.run());
    return true;
  } catch (const std::exception& error) {
    const bool is_required = check.need == Check::Need::kRequired;
    print(is_required ? "FAIL" : "warn", is_required ? Tint::kBad : Tint::kWarning, error.what());
    return !is_required;
  }
}

int run_doctor(Arguments& arguments) {
  const Workspace workspace(arguments);
  arguments.expect_no_more_operands();
  std::vector<Check> checks = toolchain_checks();
  checks.push_back({"library URL", Check::Need::kOptional, [&] { return check_library_url(workspace); }});
  for (const auto& table : workspace.config().problems) {
    const auto try_tools = [&] {
      const ChosenProblem problem = workspace.problem(table.first);
      return check_contest(*problem.rules, choose_seeds(workspace, problem, arguments).front());
    };
    checks.push_back({table.first, Check::Need::kRequired, try_tools});
  }
  bool is_ready = true;
  for (const Check& check : checks) is_ready &= report_check(check);
  return is_ready ? kExitDone : kExitFailed;
}

const Registration kDoctor({
    .name = "doctor",
    .topic = Topic::kSetUp,
    .summary = "check the toolchain, the URL that a bundle needs, and each contest's tools",
    .usage = "",
    .example = "doctor",
    .options = {},
    .run = run_doctor,
});

}  // namespace
}  // namespace ahc::cli
