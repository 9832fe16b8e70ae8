#include <gmock/gmock.h>

#include <random>

#include "remote/backlog.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

TEST(LastWords, KeepTheEndOfALongLineWhereTheCauseIs) {
  const std::string said = last_words("sh: cannot open " + std::string(2000, 'd') + "/module: No such file\r\n\n");
  EXPECT_THAT(said, testing::StartsWith("sh: cannot open d"));
  EXPECT_THAT(said, testing::EndsWith("d/module: No such file"));
  EXPECT_LT(said.size(), 1000U);
}

TEST(Wire, CarriesEveryByteAndRefusesACutLine) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  EXPECT_EQ(read_chunk(to_line(Chunk{{.input = bytes}})).at(0).input, bytes);
  const std::string line = to_line(Reply{.attempts = {{.outcome = {}, .answer = bytes, .tester_log = "log"}}});
  const Attempt back = read_reply(line, "box").value().attempts.at(0);
  EXPECT_EQ(std::tie(back.answer, back.tester_log, back.host), std::tuple(bytes, "log", "box"));
  for (std::size_t size = 0; size + 1 < line.size(); ++size) ASSERT_FALSE(read_reply(line.substr(0, size), ""));
}

TEST(Wire, RefusesANumberThatNoIntegerHolds) {
  std::string line = to_line(Reply{.case_number = 77});
  EXPECT_TRUE(read_reply(line, ""));
  EXPECT_FALSE(read_reply(line.replace(line.find("77"), 2, "9e24"), ""));
}

TEST(Backlog, HandsOutEachTaskOnceAndWithItsCaseHoweverOftenItIsAnswered) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Task> tasks(12);
    for (std::int64_t position = 0; Task & task : tasks)
      task.slot = {position++, {.id = static_cast<CaseId>(random() % 3)}};
    Backlog backlog(tasks);
    std::vector<int> taken(tasks.size());
    while (backlog.tasks_left() > 0) {
      const Reply reply{random() % 14, std::vector<Attempt>(random() % 13)};
      for (const Task& task : backlog.take(reply)) {
        ++taken[task.slot.position];
        ASSERT_EQ(task.slot.input.id, tasks[reply.case_number].slot.input.id);
      }
    }
    ASSERT_THAT(taken, testing::Each(1));
  }
}

// Each chunk goes to the first free lane, and its start takes `overhead`. Returns the share of time that cores work.
double use_of(const std::vector<int>& widths, std::size_t tasks, double overhead, double longest_seconds) {
  constexpr double kSeconds = 2;
  const Lanes lanes{widths, longest_seconds};
  std::vector<double> free_at(widths.size());
  for (std::size_t left = tasks; left > 0;) {
    const std::size_t size = std::min(left, lanes.tasks_per_chunk(tasks, left, kSeconds));
    const auto lane = std::ranges::min_element(free_at) - free_at.begin();
    free_at[lane] += overhead + kSeconds * std::ceil(static_cast<double>(size) / widths[lane]);
    left -= size;
  }
  return kSeconds * static_cast<double>(tasks) / lanes.cores() / std::ranges::max(free_at);
}

TEST(Lanes, AreKeptBusy) {
  for (const auto& widths : std::vector<std::vector<int>>{{1}, {8, 8}, {8, 4, 5}, {12, 12, 12, 12, 12, 12, 12, 12, 2}})
    EXPECT_GT(use_of(widths, 5000, 0.3, 120), 0.8) << widths.size();
  EXPECT_DOUBLE_EQ(use_of(std::vector(500, 1), 2000, 2, 10), 0.8);
}

}  // namespace
}  // namespace ahc
