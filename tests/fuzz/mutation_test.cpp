// A fuzzer in small, for the ordinary tests: seeded edits of the corpus, with no coverage to guide them.
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "core/random.hpp"
#include "fuzz/harnesses.hpp"
#include "support/files.hpp"

namespace ahc::fuzz {
namespace {

void mutate(std::string& bytes, Rng& rng) {
  constexpr std::array kAwkward{"\n",      " ",        "\r", "\u00A0", "\uFEFF",
                                "\x1B[2J", "\xE3\x80", "-",  "0",      "18446744073709551616"};
  const auto place = [&] { return rng.between(0, static_cast<int>(bytes.size())); };
  const int at = place();
  const int length = rng.between(1, 4);
  switch (rng.below(5)) {
    case 0:
      bytes.erase(at, length);
      break;
    case 1:
      bytes.resize(at);
      break;
    case 2:
      bytes.insert(at, kAwkward[rng.below(kAwkward.size())]);
      break;
    case 3:
      bytes.replace(at, 1, 1, static_cast<char>(rng.bits()));
      break;
    default:
      bytes.replace(at, length, bytes.substr(place(), length));
  }
}

using Mutants = testing::TestWithParam<std::size_t>;

TEST_P(Mutants, AreReadFaithfullyOrRefusedClearly) {
  const auto& [corpus, property] = kHarnesses.at(GetParam());
  constexpr int kMutantsOfEach = 600;
  const std::set<fs::path> samples(fs::directory_iterator(fs::path("tests/fuzz/corpus") / corpus), {});
  Rng rng(0);
  int read = 0;
  for (const fs::path& path : samples) {
    const std::string sample = read_file(path).content;
    ASSERT_TRUE(property(sample)) << path;
    for (int i = 0; i < kMutantsOfEach; ++i) {
      std::string bytes = sample;
      for (int edits = rng.between(1, 3); edits > 0; --edits) mutate(bytes, rng);
      ASSERT_NO_THROW(read += property(bytes)) << testing::PrintToString(bytes);
    }
  }
  EXPECT_GT(read, kMutantsOfEach / 10) << "the mutants must get past the reader often enough to test what follows";
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Mutants, testing::Range(std::size_t{0}, kHarnesses.size()),
                         [](const auto& info) { return std::string(kHarnesses.at(info.param).name); });

}  // namespace
}  // namespace ahc::fuzz
