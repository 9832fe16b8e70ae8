#include <gmock/gmock.h>

#include <set>
#include <vector>

#include "containers/clearable_array.hpp"
#include "containers/fixed_vector.hpp"
#include "containers/index_set.hpp"

namespace ahc {
namespace {

TEST(IndexSet, HoldsWhatASetDoes) {
  Rng rng;
  IndexSet indices(12);
  std::set<int> expected;
  for (int step = 0; step < 2000; ++step) {
    const int index = rng.below(12);
    ASSERT_EQ(indices.contains(index), expected.contains(index));
    if (rng.chance(0.5)) {
      indices.insert(index);
      expected.insert(index);
    } else {
      indices.erase(index);
      expected.erase(index);
    }
    ASSERT_EQ(indices.size(), expected.size());
    ASSERT_EQ(std::set(indices.begin(), indices.end()), expected);
    ASSERT_TRUE(indices.empty() || expected.contains(indices.random(rng)));
  }
}

TEST(ClearableArray, HoldsWhatARefilledVectorDoes) {
  Rng rng;
  ClearableArray<int> array(8, -1);
  std::vector<int> expected(8, -1);
  for (int step = 0; step < 2000; ++step) {
    const int index = rng.below(8);
    ASSERT_EQ(array[index], expected[index]);
    array.set(index, expected[index] = step);
    if (!rng.chance(0.1)) continue;
    array.clear();
    expected.assign(8, -1);
  }
}

TEST(FixedVector, HoldsWhatAVectorDoes) {
  Rng rng;
  FixedVector<int, 9> items{1, 2};
  std::vector<int> expected{1, 2};
  for (int step = 0; step < 2000; ++step) {
    const auto is_unwanted = [&](int item) { return item % 3 == step % 3; };
    const int place = rng.between(0, items.size());
    if (items.size() == 9) {
      items.pop_back();
      expected.pop_back();
      items.erase_if(is_unwanted);
      std::erase_if(expected, is_unwanted);
    } else {
      items.insert(items.begin() + place, step);
      expected.insert(expected.begin() + place, step);
    }
    ASSERT_EQ(std::vector(items.begin(), items.end()), expected);
  }
}

TEST(FixedVectorDeathTest, RefusesAnItemPastItsCapacity) {
  FixedVector<int, 1> items{1};
  EXPECT_DEATH(items.push_back(2), "Capacity");
}

}  // namespace
}  // namespace ahc
