#include <gmock/gmock.h>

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

}  // namespace
}  // namespace ahc
