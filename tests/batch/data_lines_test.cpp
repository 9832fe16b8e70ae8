#include "worker/data_lines.hpp"

#include <gtest/gtest.h>
#include <re2/re2.h>

#include <array>
#include <sstream>

#include "core/random.hpp"

namespace ahc {
namespace {

DataLines read_by_pattern(const std::string& errors) {
  static const RE2 kLine(R"([ \t\r]*\[DATA\][ \t\r]*(\w{1,40})[ \t\r]*=[ \t\r]*(\S{1,100})[ \t\r]*)");
  DataLines read;
  std::istringstream lines(errors);
  for (std::string line, name, value; std::getline(lines, line);) {
    if (RE2::FullMatch(line, kLine, &name, &value)) {
      if (value_named(read.values, name) == nullptr) read.values.emplace_back(name, "");
      *value_named(read.values, name) = value;
    } else if (read.first_unread.empty() && line.find("[DATA]") != std::string::npos) {
      read.first_unread = line;
    }
  }
  return read;
}

TEST(DataLines, AgreeWithAPatternHoweverTheBytesArrive) {
  constexpr std::array kPieces{"\n[DATA] a = ", "\n[DATA]b=", "[DATA]", "\n", "\n", "\r", " ", "=", "12", "é",
                               "\xff",          "x"};
  Rng rng(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string errors;
    for (int count = rng.between(0, 20); count > 0; --count) errors += kPieces[rng.below(kPieces.size())];
    DataLineReader reader;
    for (std::string_view rest = errors; !rest.empty();) {
      const std::string_view block = rest.substr(0, rng.between(1, 30));
      reader.take(block);
      rest.remove_prefix(block.size());
    }
    const DataLines read = reader.finish();
    ASSERT_EQ(read.values, read_by_pattern(errors).values) << errors;
    ASSERT_EQ(read.first_unread, read_by_pattern(errors).first_unread) << errors;
  }
}

TEST(DataLines, WhatIsPastALimitIsNotCutButUnread) {
  for (const std::size_t length : {101, 5000}) {
    DataLineReader reader;
    reader.take("[DATA] a = " + std::string(length, '1') + "\n");
    const DataLines read = reader.finish();
    EXPECT_TRUE(read.values.empty() && !read.first_unread.empty());
  }
  DataLineReader reader;
  for (int name = 0; name < 257; ++name) reader.take("[DATA] v" + std::to_string(name) + " = 1\n");
  EXPECT_EQ(reader.finish().first_unread, "[DATA] v256 = 1");
}

}  // namespace
}  // namespace ahc
