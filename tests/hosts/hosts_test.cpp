#include <gmock/gmock.h>

#include "hosts/backlog.hpp"
#include "hosts/fleet.hpp"
#include "hosts/login.hpp"

namespace ahc {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

std::vector<Login> logins_in(const std::string& list) { return parse_logins({"hosts", list}); }

TEST(Logins, ReadsParallelsNotation) {
  const auto logins = logins_in("8/me@one:2222, :\n# spare\n@fast/2//opt/rsh -J a,,b\\,c two\n[::1]:22,fe80::2,4/:");
  ASSERT_EQ(logins.size(), 5U);
  EXPECT_EQ(logins[0].name, "me@one:2222");
  EXPECT_EQ(logins[0].jobs, 8);
  EXPECT_EQ(logins[0].address, "one");
  EXPECT_THAT(logins[0].ssh, IsSupersetOf({"-p", "2222", "-l", "me"}));
  EXPECT_TRUE(logins[1].is_this_machine());
  EXPECT_THAT(logins[2].ssh, ElementsAre("/opt/rsh", "-J", "a,b,c"));
  EXPECT_EQ(logins[3].address, "::1");
  EXPECT_EQ(logins[4].address, "fe80::2");
}

TEST(Logins, RefusesSlips) {
  for (const char* list : {"", "# none", "one,", "0/one", "99999999999/one", "-one", "me:secret@one", "@group",
                           "./hosts.txt", "one:port", "ssh 'one", "ssh $OPTIONS one"}) {
    EXPECT_THROW(logins_in(list), InputError) << list;
  }
}

TEST(LastWords, KeepTheEndOfALongLineWhereTheCauseIs) {
  const std::string said = last_words("sh: cannot open " + std::string(2000, 'd') + "/module: No such file\r\n\n");
  EXPECT_THAT(said, testing::StartsWith("sh: cannot open d"));
  EXPECT_THAT(said, testing::EndsWith("d/module: No such file"));
  EXPECT_LT(said.size(), 1000U);
}

TEST(Wire, CarriesEveryByteAndRefusesACutLine) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  EXPECT_EQ(read_sent_case(to_line(SentCase{.input = bytes})).input, bytes);
  const std::string line = to_line(Reply{.attempt = {.outcome = {}, .answer = bytes, .tester_log = "log"}});
  EXPECT_EQ(read_reply(line)->attempt.answer, bytes);
  EXPECT_EQ(read_reply(line)->attempt.tester_log, "log");
  for (std::size_t size = 0; size + 1 < line.size(); ++size) ASSERT_FALSE(read_reply(line.substr(0, size)));
}

TEST(Wire, RefusesANumberThatNoIntegerHolds) {
  std::string line = to_line(Reply{.case_number = 77});
  EXPECT_TRUE(read_reply(line));
  EXPECT_FALSE(read_reply(line.replace(line.find("77"), 2, "9e24")));
}

TEST(Backlog, FinishesACaseOnceAndFromOneHost) {
  const std::vector<Task> tasks{{0, {0, {.id = 7}}}, {1, {0, {.id = 7}}}, {0, {1, {.id = 8}}}};
  Backlog backlog(tasks);
  EXPECT_TRUE(backlog.add({.host = 0, .task = 0}).empty());
  EXPECT_TRUE(backlog.add({.host = 1, .task = 1}).empty());
  EXPECT_TRUE(backlog.add({.host = 1, .task = 1}).empty());
  EXPECT_EQ(backlog.add({.host = 1, .task = 0}).size(), 2U);
  EXPECT_TRUE(backlog.add({.host = 0, .task = 1}).empty());
  EXPECT_EQ(backlog.tasks_left(), 1U);
}

TEST(Chunking, FillsEveryHostWithFewLogins) {
  for (const std::vector<int>& hosts : std::vector<std::vector<int>>{{1}, {8, 8}, {2, 96}, {1, 7, 1024}}) {
    const Chunking chunking(hosts, 2, 10'000);
    for (const int jobs : hosts) {
      EXPECT_LE(chunking.logins_for(jobs), 8);
      EXPECT_GE((chunking.logins_for(jobs) - 1) * static_cast<int>(chunking.next_size(1)), jobs);
    }
    EXPECT_GT(chunking.next_size(10'000), chunking.next_size(1));
  }
}

}  // namespace
}  // namespace ahc
