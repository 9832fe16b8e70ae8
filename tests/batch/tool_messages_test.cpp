#include "batch/tool_messages.hpp"

#include <gtest/gtest.h>

#include <array>

#include "core/random.hpp"

namespace ahc {
namespace {

ReportedValues with_tool_values(ReportedValues values, const std::string& messages) {
  add_tool_values(values, messages);
  return values;
}

TEST(ToolMessages, OnlyWholeLinesOfANameAndANumberAreValues) {
  const std::string messages =
      "N = 12\r\nPlacement cost   = 7\neps=-1.5e-3\noxxo\nError: k = 5\nmode = fast\nv = 1.2.3\nt = 5 ms\n\xff\nN = 13";
  EXPECT_EQ(with_tool_values({}, messages), (ReportedValues{{"N", "13"}, {"Placement_cost", "7"}, {"eps", "-1.5e-3"}}));
}

TEST(ToolMessages, TheSolversValueOfTheSameNameIsKeptAndComesBack) {
  const ReportedValues solvers{{"E", "3"}, {"iters", "9"}};
  for (const std::string number : {"3", "4"}) {
    ReportedValues values = with_tool_values(solvers, "E = " + number);
    EXPECT_EQ(values, (ReportedValues{{"solver.E", "3"}, {"iters", "9"}, {"E", number}}));
    remove_tool_values(values, "E = " + number);
    EXPECT_EQ(values, solvers);
  }
}

TEST(ToolMessages, AbridgingChangesNoValue) {
  constexpr std::array kStarts{"", "", "not: "};
  Rng rng(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string messages;
    // Few lines, but long ones, so that a cut often falls into a name's last value.
    for (int lines = rng.between(0, 150); lines > 0; --lines) {
      messages += kStarts[rng.below(kStarts.size())] + std::string(rng.between(0, 400), ' ');
      messages += "v" + std::to_string(rng.below(60)) + " = " + std::string(rng.between(1, 100), '7') + "\n";
    }
    const std::string kept = abridged_messages(messages);
    ASSERT_LT(kept.size(), 3 * kMessagesEndKept);
    ASSERT_EQ(with_tool_values({}, kept), with_tool_values({}, messages)) << trial;
  }
}

}  // namespace
}  // namespace ahc
