#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "setup/checkup.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

void print_finding(const Finding& finding) {
  constexpr std::array kMarks{std::pair("ok  ", Tint::kGood), std::pair("warn", Tint::kWarning),
                              std::pair("FAIL", Tint::kBad)};
  const auto [mark, tint] = kMarks.at(static_cast<std::size_t>(finding.grade));
  std::cout << fmt::format("{}  {:<16} {}", tinted(mark, tint, Stream::kOutput), finding.subject,
                           printable(finding.text))
            << std::endl;
}

int doctor_command(Arguments& arguments) {
  arguments.expect_no_more_operands();
  constexpr std::array kGrades{"ok", "warn", "fail"};
  nlohmann::json checks;
  const bool is_ready = check_up(open_workspace(arguments), [&](const Finding& finding) {
    print_finding(finding);
    checks.push_back({{"subject", finding.subject},
                      {"grade", kGrades.at(static_cast<std::size_t>(finding.grade))},
                      {"text", finding.text}});
  });
  print_json({{"checks", checks}});
  return is_ready ? kExitDone : kExitFailed;
}

const Registration kDoctor({
    .name = "doctor",
    .topic = Topic::kSetUp,
    .summary = "check the compilers, the library's URL and each contest's tools",
    .usage = "",
    .example = "doctor",
    .run = doctor_command,
});

}  // namespace
}  // namespace ahc::cli
