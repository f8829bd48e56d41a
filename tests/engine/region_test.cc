#include "core/region.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace foothill::test {
namespace {

std::multiset<int64_t> BytesOf(const Region& region) {
  std::multiset<int64_t> bytes;
  for (int64_t i = 0; i < region.width; ++i) bytes.insert(region.start + i);
  for (const Axis& axis : region.axes) {
    const std::multiset<int64_t> first = bytes;
    for (int64_t i = 1; i < axis.extent; ++i) {
      for (const int64_t byte : first) bytes.insert(byte + i * axis.stride);
    }
  }
  return bytes;
}

std::set<int64_t> Distinct(const std::multiset<int64_t>& bytes) { return {bytes.begin(), bytes.end()}; }

Region AnyRegion(std::mt19937& random) {
  const auto between = [&](int64_t low, int64_t high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  Region region{between(0, 60), between(1, 4), {}};
  for (int64_t a = between(0, 3); a > 0; --a) region.axes.push_back({between(1, 4), between(-40, 40)});
  return region;
}

TEST(Region, AgreesWithAListOfItsBytes) {
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const Region a = AnyRegion(random);
    const Region b = AnyRegion(random);
    const auto bytes = BytesOf(a);
    ASSERT_EQ(Bounds(a).begin, *bytes.begin());
    ASSERT_EQ(Bounds(a).end, *bytes.rbegin() + 1);
    ASSERT_EQ(Distinct(BytesOf(Normalize(a))), Distinct(bytes));
    ASSERT_TRUE(MayOverlapItself(a) || Distinct(bytes).size() == bytes.size());
    const bool meet = std::ranges::any_of(BytesOf(b), [&](int64_t byte) { return bytes.contains(byte); });
    ASSERT_EQ(FindOverlap(a, b), meet ? Overlap::kYes : Overlap::kNo) << "case " << i;
  }
}

TEST(Region, DecidesLargeInterleavedSlices) {
  const Axes every_other = {{1'000'000, 8192}, {500, 8}};
  EXPECT_EQ(FindOverlap({0, 4, every_other}, {4, 4, every_other}), Overlap::kNo);
  EXPECT_EQ(FindOverlap({0, 4, every_other}, {4096, 4, every_other}), Overlap::kNo);
  EXPECT_EQ(FindOverlap({0, 4, every_other}, {3992, 4, every_other}), Overlap::kYes);
  // Columns that differ, of rows that are picked at different rates.
  EXPECT_EQ(FindOverlap({0, 64, {{900'000, 2048}}}, {512, 64, {{600'000, 3072}}}), Overlap::kNo);
}

}  // namespace
}  // namespace foothill::test
