#include "support/seed_set.hpp"

#include <gmock/gmock.h>

namespace ahc {
namespace {

TEST(SeedSet, ReadsListsAndRangesInOrderWithoutRepeats) {
  EXPECT_THAT(read_seed_set("7,3,2-4"), testing::ElementsAre(7, 3, 2, 4));
  EXPECT_THAT(read_seed_set("18446744073709551614-18446744073709551615"), testing::ElementsAre(~Seed{1}, ~Seed{0}));
  EXPECT_THAT(parse_seed_list({"f", "\uFEFF1\r\n\r\n2,\u30003\u00A0\t4"}), testing::ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(read_seed_set("1-100000").size(), kMostSeeds);
}

TEST(SeedSet, IsWrittenWithRanges) {
  for (const char* set : {"7", "0-2,4,6-7", "18446744073709551615,0-1"})
    EXPECT_EQ(seed_list_text(read_seed_set(set)), set);
}

TEST(SeedSet, NamesThePlaceOfAMistake) {
  for (const char* set : {"", "x", "-1", "1-", "3-1", "1,,2", "1-2-3", "18446744073709551616", "0-100000", "1.5"}) {
    EXPECT_THROW(read_seed_set(set), InputError) << set;
  }
  const auto read_bad_file = [] { parse_seed_list({"seeds.txt", "1\n2,oops\n"}); };
  EXPECT_THAT(read_bad_file, testing::ThrowsMessage<InputError>(testing::StartsWith("seeds.txt:2:3: ")));
}

}  // namespace
}  // namespace ahc
