// What goes into a page: packed numbers, and traces.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "core/trace.hpp"
#include "support/files.hpp"
#include "visualizer/painters.hpp"
#include "visualizer/trace_reader.hpp"

namespace ahc::vis {
namespace {

// One bit at a time.
std::vector<std::int64_t> naively_unpacked(const nlohmann::json& packed) {
  const std::string digits = packed["digits"];
  std::size_t bits = 0;
  while ((std::size_t{1} << bits) < packed["alphabet"].size()) ++bits;
  std::vector<std::int64_t> numbers;
  for (std::size_t at = 0; numbers.size() < packed["count"].get<std::size_t>();) {
    std::size_t index = 0;
    for (std::size_t bit = 0; bit < bits; ++bit, ++at) index |= ((digits.at(at / 6) - '?') >> at % 6 & 1U) << bit;
    numbers.push_back(packed["alphabet"].at(index));
  }
  return numbers;
}

TEST(PackNumbers, LosesNothing) {
  Rng rng(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::int64_t> numbers(rng.below(200));
    for (std::int64_t& number : numbers) number = static_cast<std::int64_t>(rng.below(1 + round)) - 50;
    ASSERT_EQ(naively_unpacked(pack_numbers(numbers)), numbers);
  }
}

TEST(ReadTrace, ReadsAFileAsPeopleSaveIt) {
  const auto records = read_trace({"trace", "\uFEFF1e-3\t\r\n\r\n0.5\u3000UD \r\n2 4 RRDD"});
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(records[0].seconds, 0.001);
  EXPECT_EQ(records[0].answer, "");
  EXPECT_EQ(records[1].answer, "UD\n");
  EXPECT_EQ(records[2].answer, "4\nRRDD\n");
}

TEST(ReadTrace, GivesBackTheLinesThatASolverRecorded) {
  const std::string path = testing::TempDir() + "trace of lines.tsv";
  {
    Trace trace;
    trace.open(path);
    for (const char* answer : {"0\n", "2\n1 2 \n\n  3   4\n", "5 6\n"}) trace.record(answer);
  }
  auto records = read_trace(read_file(path));
  EXPECT_EQ(records.at(2).answer, "5\n6\n");
  restore_line_breaks(records, read_file(path + kTraceLinesSuffix));
  for (const char* suffix : {"", kTraceLinesSuffix}) fs::remove(path + suffix);
  EXPECT_EQ(records.at(0).answer, "0\n");
  EXPECT_EQ(records.at(1).answer, "2\n1 2\n\n3 4\n");
  EXPECT_EQ(records.at(2).answer, "5 6\n");
}

TEST(ReadTrace, ThinsALongOneAndKeepsItsEnds) {
  Text text{"trace", ""};
  for (int second = 0; second <= 100; ++second) text.content += std::to_string(second) + " U\n";
  const auto records = read_trace(text, 3);
  ASSERT_EQ(records.size(), 3);
  for (std::size_t index = 0; index < records.size(); ++index) EXPECT_EQ(records[index].seconds, 50.0 * index);
}

TEST(ReadTrace, NamesThePlaceOfAMistake) {
  for (const auto& [content, message] : {std::pair("", "trace: the trace is empty"),
                                         std::pair("1 U\nUDLR\n", "trace:2:1: a line of a trace starts with a time"),
                                         std::pair("1 U\rUL\r", "trace:2:1: a line of a trace starts with a time"),
                                         std::pair("2 U\n1 D\n", "trace:2:1: the time goes back")}) {
    const Text text{"trace", content};
    EXPECT_THAT([&] { read_trace(text); }, testing::ThrowsMessage<InputError>(testing::StartsWith(message)));
  }
}

}  // namespace
}  // namespace ahc::vis
