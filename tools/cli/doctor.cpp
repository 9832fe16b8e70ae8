#include <iostream>

#include "cli/options.hpp"
#include "setup/checkup.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

// Returns false if something required is amiss.
bool report_check(const Check& check) {
  const auto print = [&](std::string_view mark, Tint tint, const std::string& finding) {
    std::cout << fmt::format("{}  {:<16} {}", tinted(mark, tint, Stream::kOutput), check.subject, printable(finding))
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

int doctor_command(Arguments& arguments) {
  arguments.expect_no_more_operands();
  const Workspace workspace = open_workspace(arguments);
  bool is_ready = true;
  for (const Check& check : checks_of(workspace)) is_ready &= report_check(check);
  return is_ready ? kExitDone : kExitFailed;
}

const Registration kDoctor({
    .name = "doctor",
    .topic = Topic::kSetUp,
    .summary = "check the compilers, the library's URL and each contest's tools",
    .usage = "",
    .example = "doctor",
    .options = {},
    .run = doctor_command,
});

}  // namespace
}  // namespace ahc::cli
